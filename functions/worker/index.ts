import { serve } from "../internal/platform/workers/host/index.ts";
import { MAX_BODY } from "../internal/platform/workers/host/message.ts";
import { Uploads } from "../internal/platform/workers/host/uploads.ts";
import module from "./build/main.wasm";
import { loadGo } from "./build/wasm_exec.js";

/** The API's own form of error, for when Go can give no answer. */
function failure(status: 500 | 503): Response {
  const headers = new Headers({
    "Content-Type": "application/problem+json",
    "Cache-Control": "no-store",
    "Access-Control-Allow-Origin": "*",
  });
  if (status === 503) headers.set("Retry-After", "1");
  const problem =
    status === 503
      ? {
          code: "try_again",
          title: "Service Unavailable",
          detail: "The server is overloaded, or stopped before it could answer.",
        }
      : { code: "internal", title: "Internal Server Error", detail: "The server failed. Its log has the cause." };
  return Response.json({ status, ...problem }, { status, headers });
}

// Go makes several copies of a body, and an isolate has 128 MB. Only an admin sends more than a log's 512 KB.
const adminUploads = new Uploads({ maxBody: MAX_BODY, capacity: MAX_BODY + 1024 * 1024 });
const otherUploads = new Uploads({ maxBody: 512 * 1024, capacity: 3 * 1024 * 1024 });

export default serve({ module, loadGo }, failure, ({ url }) =>
  new URL(url).pathname.startsWith("/api/v1/admin/") ? adminUploads : otherUploads,
);
