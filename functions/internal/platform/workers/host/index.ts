import { Dispatcher } from "./dispatcher.ts";
import type { Message } from "./message.ts";
import type { Build } from "./program.ts";
import type { Uploads } from "./uploads.ts";

type Env = Record<string, unknown>;

const WITHOUT_BODY = [204, 205, 304];

/**
 * Returns the handlers of a Worker whose Go program calls workers.Serve. Go starts with the first event, and again
 * after it dies. `failure` answers a request whose handler panicked (500), or whose instance died under it or had no
 * room for its body (503). `uploadsOf` says which bound a request's body counts against.
 */
export function serve(
  build: Build,
  failure: (status: 500 | 503) => Response,
  uploadsOf: (request: Request) => Uploads,
) {
  let dispatcher: Dispatcher | undefined;

  function dispatch(message: Message, env: Env, context: ExecutionContext, signal?: AbortSignal) {
    const arrival_ms = Date.now();
    if (!dispatcher?.alive) dispatcher = new Dispatcher(build, textBindings(env));
    return dispatcher.dispatch({ ...message, arrival_ms }, context, signal);
  }

  return {
    async fetch(request: Request, env: Env, context: ExecutionContext): Promise<Response> {
      const { method, url, signal } = request;
      // The body comes before the arrival time, or a client could get an early time by sending its headers ahead.
      const reply = await uploadsOf(request).receive(request.body, (body) =>
        dispatch({ kind: "request", method, url, headers: [...request.headers], ...body }, env, context, signal),
      );
      if (!reply) return failure(503);
      if (!reply.status) return failure(500);
      const { status, headers } = reply;
      return new Response(method === "HEAD" || WITHOUT_BODY.includes(status) ? null : reply.body, { status, headers });
    },

    async scheduled(_: ScheduledController, env: Env, context: ExecutionContext): Promise<void> {
      const reply = await dispatch({ kind: "scheduled" }, env, context);
      if (!reply || reply.error) throw new Error(reply?.error ?? "The Go program stopped.");
    },
  };
}

function textBindings(env: Env): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).filter((entry): entry is [string, string] => typeof entry[1] === "string"),
  );
}
