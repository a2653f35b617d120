import type { Message } from "./message.ts";
import { Timers } from "./timers.ts";

/** Go's wasm_exec.js, which scripts/build-worker.sh wraps so that its timers can be supplied. */
export type LoadGo = (timers: Timers) => new () => {
  env: Record<string, string>;
  exit: (code: number) => void;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
};

export interface Build {
  module: WebAssembly.Module;
  loadGo: LoadGo;
}

/** One running Go instance. It runs only inside `send` and `fireTimers`, until all its goroutines are waiting. */
export class Program {
  readonly #timers = new Timers();
  #listener?: (head: string, body: Uint8Array) => void;
  #exited = false;
  /** Stays set if Go is cut off part-way, by a trap or by the CPU limit, which not even `finally` sees. */
  #inside = false;

  constructor(build: Build, env: Record<string, string>, receive: (message: Message) => void) {
    const go = new (build.loadGo(this.#timers))();
    go.env = env;
    go.exit = () => {
      this.#exited = true;
    };
    const goWorkerHost = {
      listen: (listener: (head: string, body: Uint8Array) => void) => {
        this.#listener = listener;
      },
      post: (head: string, body: Uint8Array) => receive({ ...JSON.parse(head), body }),
    };
    Object.assign(globalThis, { goWorkerHost });
    go.run(new WebAssembly.Instance(build.module, go.importObject)).catch(console.error);
  }

  get alive(): boolean {
    return this.#listener !== undefined && !this.#exited && !this.#inside;
  }

  get nextTimer(): number {
    return this.#timers.next();
  }

  send({ body = new Uint8Array(), ...head }: Message): void {
    this.#enter(() => this.#listener?.(JSON.stringify(head), body));
  }

  fireTimers(): void {
    this.#enter(() => this.#timers.fireDue());
  }

  #enter(run: () => void): void {
    if (!this.alive) return;
    this.#inside = true;
    try {
      run();
      this.#inside = false;
    } catch (error) {
      console.error(error);
    }
  }
}
