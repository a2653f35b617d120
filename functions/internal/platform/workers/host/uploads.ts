import { type Body, join } from "./message.ts";

/** A body's first bytes are part of its request's cost, and need no room. */
const FREE_BYTES = 4 * 1024;
/** A request that has held its body this long was ended by the platform, which runs no `finally`. */
const LOST_AFTER_MS = 120_000;

interface Upload {
  /** Undefined once the upload has been evicted. */
  chunks?: Uint8Array[];
  size: number;
  since: number;
  whole: boolean;
}

/**
 * Bounds the request bodies that an isolate holds, from their first byte until they are answered. When there is no
 * room, the unfinished upload that has held the most for the longest is dropped, as in package admission.
 */
export class Uploads {
  readonly #held = new Set<Upload>();
  readonly #maxBody: number;
  readonly #capacity: number;

  constructor(limits: { maxBody: number; capacity: number }) {
    this.#maxBody = limits.maxBody;
    this.#capacity = limits.capacity;
  }

  /** Passes the body to `answer`, cut short if it is too long. Resolves to undefined if there was no room for it. */
  async receive<T>(stream: ReadableStream<Uint8Array> | null, answer: (body: Body) => Promise<T>) {
    const upload: Upload = { chunks: [], size: 0, since: Date.now(), whole: false };
    try {
      for await (const chunk of stream ?? []) {
        upload.chunks?.push(chunk);
        upload.size += chunk.length;
        if (upload.chunks && upload.size > FREE_BYTES) this.#makeRoom(upload);
        if (!upload.chunks || upload.size > this.#maxBody) break;
      }
      if (!upload.chunks) return undefined;
      upload.whole = true;
      return await answer({ body: join(upload.chunks.splice(0)), truncated: upload.size > this.#maxBody });
    } finally {
      this.#held.delete(upload);
    }
  }

  #makeRoom(growing: Upload): void {
    this.#held.add(growing);
    let excess = -this.#capacity;
    for (const upload of this.#held) excess += upload.size;
    if (excess <= 0) return;
    const now = Date.now();
    const held = (upload: Upload) => upload.size * (now - upload.since + 1);
    const evictable = [...this.#held].filter((upload) => !upload.whole || now - upload.since > LOST_AFTER_MS);
    for (const upload of evictable.sort((a, b) => held(b) - held(a))) {
      upload.chunks = undefined;
      this.#held.delete(upload);
      excess -= upload.size;
      if (excess <= 0) return;
    }
  }
}
