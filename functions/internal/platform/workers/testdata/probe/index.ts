import { serve } from "../../host/index.ts";
import { MAX_BODY } from "../../host/message.ts";
import { Uploads } from "../../host/uploads.ts";
import module from "./build/main.wasm";
import { loadGo } from "./build/wasm_exec.js";

// On Cloudflare the clock stands still while code runs; in a local workerd it does not. This stops it for Go.
const { now } = Date;
let frozen: number | undefined;
Date.now = () => frozen ?? now();

// Stands in for Go being entered by a request whose clock is behind.
Object.assign(globalThis, {
  stepBack() {
    frozen = Date.now() - 500;
  },
});

// Stands in for the CPU limit, which a local workerd lacks: it unwinds Go's stack part-way, with no chance to recover.
Object.defineProperty(globalThis, "cutOff", {
  get() {
    throw new Error("cut off");
  },
});

function whileFrozen<T>(run: () => T): T {
  const before = frozen;
  frozen = Date.now();
  try {
    return run();
  } finally {
    frozen = before;
  }
}

const uploads = new Uploads({ maxBody: MAX_BODY, capacity: 2 * MAX_BODY });

export default serve(
  {
    module,
    loadGo: (timers) =>
      class extends loadGo(timers) {
        override run(instance: WebAssembly.Instance) {
          const resume = instance.exports.resume as () => void;
          const exports = { ...instance.exports, resume: () => whileFrozen(resume) };
          return super.run(Object.create(instance, { exports: { value: exports } }));
        }
      },
  },
  (status) => new Response("failed", { status }),
  () => uploads,
);
