// Wraps a Worker so that its fetches meet what Cloudflare's network does and a local workerd does not.
// serve.ts loads this as the main module, beside the Worker's bundle.
import { AsyncLocalStorage } from "node:async_hooks";
import worker from "./index.js";

/** An invocation's seventh fetch waits until one of the others has its response's headers. */
class Connections {
  #free = 6;
  readonly #waiting: (() => void)[] = [];

  async use(send: () => Promise<Response>): Promise<Response> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((proceed) => this.#waiting.push(proceed));
    try {
      return await send();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#free++;
    }
  }
}

const invocation = new AsyncLocalStorage<Connections>();
const send = globalThis.fetch;

globalThis.fetch = (input, init) => {
  const request = new Request(input, init);
  request.headers.set("Accept-Encoding", "gzip, br");
  return invocation.getStore().use(() => send(request));
};

// A local workerd has no memory limit, so tests ask for the size of Go's memory, which never shrinks.
let memory: WebAssembly.Memory | undefined;
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(target, args) {
    const instance = Reflect.construct(target, args);
    memory = instance.exports.mem;
    return instance;
  },
});

export default {
  fetch: (request: Request, ...rest: unknown[]) =>
    request.url.endsWith("/api/test/megabytes")
      ? Response.json({ megabytes: (memory?.buffer.byteLength ?? 0) >> 20 })
      : invocation.run(new Connections(), () => worker.fetch(request, ...rest)),
  scheduled: (...event: unknown[]) => invocation.run(new Connections(), () => worker.scheduled(...event)),
};
