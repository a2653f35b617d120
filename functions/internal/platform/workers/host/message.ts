/** What crosses between JavaScript and Go: plain data, which belongs to no request. message.go has it in Go. */
export interface Message {
  /**
   * To Go: `request` and `scheduled` begin an event, `cancel` ends its context, `fetched` answers a fetch.
   * From Go: `reply` answers an event, `fetch` asks for a subrequest, `abort` gives one up.
   */
  kind: "request" | "scheduled" | "cancel" | "fetched" | "reply" | "fetch" | "abort";
  event?: number;
  fetch?: number;
  method?: string;
  url?: string;
  status?: number;
  headers?: [string, string][];
  body?: Uint8Array;
  truncated?: boolean;
  arrival_ms?: number;
  error?: string;
}

export type Body = Pick<Message, "body" | "truncated">;

/** All the requests of an isolate share 128 MB, so no body is read beyond this. */
export const MAX_BODY = 6 * 1024 * 1024;

export async function readBody(stream: ReadableStream<Uint8Array> | null): Promise<Body> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_BODY) break;
  }
  return { body: join(chunks), truncated: size > MAX_BODY };
}

export function join(chunks: Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    joined.set(chunk, offset);
    offset += chunk.length;
  }
  return joined;
}
