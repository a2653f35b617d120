// A client for /api/v1. Every failure, a lost connection included, is thrown as a Problem.

/** An RFC 9457 refusal. `code` is the API's, or `offline` when no answer from the API arrived. */
export class Problem extends Error {
  readonly code: string;
  /** The HTTP status, or 0 when there was none. */
  readonly status: number;
  /** The whole body, with members such as `reason`, `reward` and `errors`. */
  readonly members: Readonly<Record<string, unknown>>;

  constructor(code: string, status: number, detail: string, members: Record<string, unknown> = {}) {
    super(detail);
    this.code = code;
    this.status = status;
    this.members = members;
  }

  /** Whether sending the very same request again may succeed. */
  get transient(): boolean {
    return this.code === "offline" || this.status >= 500;
  }
}

export interface ClientOptions {
  /** The server's address, without /api/v1. The default is the page's own origin. */
  readonly base?: string;
  /** The bearer key, for the shop's routes. */
  readonly key?: string;
}

export interface RequestOptions {
  /** A string or a Blob is sent as it is; anything else as JSON. */
  readonly body?: unknown;
  readonly headers?: Readonly<Record<string, string>>;
  /** How long to wait for the whole answer. The default is 30 s. */
  readonly timeoutMs?: number;
}

export interface Reply<T> {
  /** Parsed when the answer is JSON, else its text. */
  readonly body: T;
  readonly headers: Headers;
}

/** Paths are relative to /api/v1 and start with a slash. */
export interface Client {
  request<T>(method: string, path: string, options?: RequestOptions): Promise<Reply<T>>;
  get<T>(path: string): Promise<T>;
  post<T>(path: string, body?: unknown): Promise<T>;
  /** The address of an uploaded picture. */
  picture(hash: string): string;
}

export function createClient({ base = "", key }: ClientOptions = {}): Client {
  const root = `${base}/api/v1`;

  async function request<T>(method: string, path: string, options: RequestOptions = {}): Promise<Reply<T>> {
    const { body, timeoutMs = 30_000 } = options;
    const raw = body === undefined || typeof body === "string" || body instanceof Blob;
    const headers = new Headers(options.headers);
    if (!raw) headers.set("Content-Type", "application/json");
    // A Lambda function URL reads a body that is labelled as text as UTF-8, which would alter a file's bytes.
    if (body instanceof Blob) headers.set("Content-Type", "application/octet-stream");
    if (key) headers.set("Authorization", `Bearer ${key}`);

    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), timeoutMs);
    let response: Response;
    let answer: unknown;
    let type: string;
    try {
      response = await fetch(root + path, {
        method,
        headers,
        body: raw ? body : JSON.stringify(body),
        signal: abort.signal,
      });
      const text = await response.text();
      type = response.headers.get("Content-Type") ?? "";
      answer = text && /json/.test(type) ? JSON.parse(text) : text;
    } catch {
      throw new Problem("offline", 0, "The server could not be reached.");
    } finally {
      clearTimeout(timer);
    }
    // The API never answers with a page. A Wi-Fi login does, and with status 200.
    if (!response.ok || /html/.test(type)) throw refusal(response.status, answer);
    return { body: answer as T, headers: response.headers };
  }

  return {
    request,
    get: async <T>(path: string) => (await request<T>("GET", path)).body,
    post: async <T>(path: string, body?: unknown) => (await request<T>("POST", path, { body })).body,
    picture: (hash) => `${root}/pictures/${encodeURIComponent(hash)}`,
  };
}

function refusal(status: number, answer: unknown): Problem {
  const members = (typeof answer === "object" && answer ? answer : {}) as Record<string, unknown>;
  if (typeof members.code === "string") return new Problem(members.code, status, String(members.detail), members);
  // A proxy, a CDN or a throttle answered in the API's place.
  return new Problem("offline", status, `The server answered with status ${status}.`);
}
