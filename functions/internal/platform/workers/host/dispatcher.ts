import { type Message, readBody } from "./message.ts";
import { type Build, Program } from "./program.ts";

/** Workers end a request that waits with no I/O or timer of its own, so every waiting event keeps a timer this long. */
const HEARTBEAT_MS = 250;
/** An event that misses its heartbeat for this long was ended by the platform. */
const LOST_AFTER_MS = 60_000;

/** A request or cron firing in progress, with the tasks that must run in its own context. */
class Event {
  readonly tasks: (() => void)[] = [];
  /** The reply and the fetches that are still to come. */
  awaited = 1;
  seen = Date.now();
  wake = () => {};
  readonly id: number;
  readonly settle: (reply: Message | undefined) => void;

  constructor(id: number, settle: (reply: Message | undefined) => void) {
    this.id = id;
    this.settle = settle;
  }

  /** Any request may call this: Workers continue a promise in the context of the request that made it. */
  queue(task: () => void): void {
    this.tasks.push(task);
    this.wake();
  }
}

/**
 * Shares one Go instance between overlapping events.
 *
 * Whichever event enters Go runs every goroutine that is ready, other events' too. So Go does no I/O itself: it posts a
 * message, and the event that the message is for acts on it in its own loop.
 */
export class Dispatcher {
  readonly #program: Program;
  readonly #events = new Map<number, Event>();
  readonly #aborts = new Map<number | undefined, () => void>();
  #lastId = 0;
  /** The event whose loop is running Go. */
  #current?: Event;

  constructor(build: Build, env: Record<string, string>) {
    this.#program = new Program(build, env, (message) => this.#receive(message));
  }

  get alive(): boolean {
    return this.#program.alive;
  }

  /** Resolves to Go's reply, or to undefined if the instance dies first. */
  dispatch(message: Message, context: ExecutionContext, signal?: AbortSignal): Promise<Message | undefined> {
    return new Promise((settle) => {
      const event = new Event(++this.#lastId, settle);
      const send = (sent: Message) => event.queue(() => this.#program.send({ ...sent, event: event.id }));
      send(message);
      signal?.addEventListener("abort", () => send({ kind: "cancel" }));
      // The loop outlives a client that leaves, so that the handler can finish and release its locks.
      context.waitUntil(this.#attend(event));
    });
  }

  async #attend(event: Event): Promise<void> {
    this.#events.set(event.id, event);
    for (;;) {
      this.#current = event;
      event.seen = Date.now();
      this.#program.fireTimers();
      for (let task = event.tasks.shift(); task; task = event.tasks.shift()) task();
      if (event.awaited === 0 || !this.alive) break;
      const delay = Math.min(this.#program.nextTimer - Date.now(), HEARTBEAT_MS);
      let timer: number | null = null;
      await new Promise<void>((wake) => {
        event.wake = wake;
        timer = setTimeout(wake, delay);
      });
      clearTimeout(timer);
    }
    event.settle(undefined);
    this.#events.delete(event.id);
    this.#handOver();
  }

  /** Only the last event to run Go knows its next deadline. When that one ends, another must look. */
  #handOver(): void {
    let heir: Event | undefined;
    for (const event of this.#events.values()) if (!heir || event.seen > heir.seen) heir = event;
    for (const lost of this.#events.values()) {
      if (!heir || heir.seen - lost.seen < LOST_AFTER_MS) continue;
      this.#events.delete(lost.id);
      heir.tasks.push(() => this.#program.send({ kind: "cancel", event: lost.id }));
    }
    heir?.wake();
  }

  #receive(message: Message): void {
    const owner = this.#events.get(message.event ?? 0);
    if (message.kind === "reply") {
      owner?.queue(() => {
        owner.awaited--;
        owner.settle(message);
      });
    } else if (message.kind === "abort") {
      this.#aborts.get(message.fetch)?.();
    } else {
      const event = owner ?? this.#current;
      if (event) this.#fetch(event, message);
    }
  }

  #fetch(event: Event, message: Message): void {
    // Even an AbortController belongs to the request that makes it.
    let controller: AbortController;
    event.awaited++;
    event.queue(async () => {
      controller = new AbortController();
      const answer = await subrequest(message, controller.signal);
      this.#aborts.delete(message.fetch);
      event.queue(() => {
        event.awaited--;
        this.#program.send({ ...answer, fetch: message.fetch });
      });
    });
    this.#aborts.set(message.fetch, () => event.queue(() => controller.abort()));
  }
}

async function subrequest({ url = "", method, headers, body }: Message, signal: AbortSignal): Promise<Message> {
  try {
    const response = await fetch(url, {
      method,
      headers,
      body: body?.length ? body : null,
      redirect: "manual",
      signal,
    });
    return {
      kind: "fetched",
      status: response.status,
      headers: [...response.headers],
      ...(await readBody(response.body)),
    };
  } catch (error) {
    return { kind: "fetched", error: String(error) };
  }
}
