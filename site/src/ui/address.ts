// What a page's address says about its server. Anyone can write a link, so none of it is trusted.

/** The address if it is http or https. Any other scheme could run script as this page. */
export function webAddress(text: string | null | undefined): URL | undefined {
  if (!text) return undefined;
  try {
    const url = new URL(text);
    return /^https?:$/.test(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}

export interface Backend {
  /** The server's address without a trailing slash; empty for the page's own origin. */
  readonly base: string;
  /** Set when only the link vouches for the server. The page then says whose content it shows. */
  readonly stranger?: string;
}

/** The server named by the page's `playoff-api` tag, else by `?api=`. Undefined when that is not a plain web address. */
export function backend(): Backend | undefined {
  const pinned = document.querySelector<HTMLMetaElement>("meta[name=playoff-api]")?.content;
  const named = pinned || new URLSearchParams(location.search).get("api");
  if (!named) return { base: "" };
  const url = webAddress(named);
  if (!url || url.username || url.password || url.search || url.hash) return undefined;
  const base = url.origin + url.pathname.replace(/(\/api\/v1)?\/*$/, "");
  return pinned || base === location.origin ? { base } : { base, stranger: url.host };
}

/** Changes the address bar without loading anything or adding a step to Back. */
export function rewriteAddress(change: (url: URL) => void): void {
  const url = new URL(location.href);
  change(url);
  if (url.href !== location.href) history.replaceState(null, "", url.href);
}
