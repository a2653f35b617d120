import { Problem, type Reply } from "../../../api/client.ts";
import { api, campaignPath } from "../session.ts";
import { type Draft, same } from "./draft.ts";

/** A campaign as it was read. One that is not stored yet has no ETag. */
export interface Version {
  readonly file: Draft;
  readonly etag?: string;
}

const versionOf = ({ body, headers }: Reply<Draft>): Version => ({ file: body, etag: headers.get("ETag") ?? "" });

export async function fetchVersion(id: string): Promise<Version> {
  return versionOf(await api.request<Draft>("GET", campaignPath(id)));
}

/** Stores a draft in place of `base`. The server answers 412 if it holds any other version. */
async function storeVersion(id: string, draft: Draft, base: Version): Promise<Version> {
  const headers: Record<string, string> =
    base.etag === undefined ? { "If-None-Match": "*" } : { "If-Match": base.etag };
  return versionOf(await api.request<Draft>("PUT", campaignPath(id), { body: draft, headers }));
}

/** How a save ended: stored, or stopped by the version that is there. */
export type Outcome = { readonly saved: Version } | { readonly theirs: Version };

/**
 * Stores a checked file, and tells this editor's own edits from other people's.
 * `unconfirmed` holds the files of earlier saves that got no reply, any of which the server may have stored.
 */
export async function saveVersion(file: Draft, base: Version, unconfirmed: readonly Draft[]): Promise<Outcome> {
  const id = String(file.id);
  try {
    return { saved: await storeVersion(id, file, base) };
  } catch (error) {
    if (!(error instanceof Problem) || !(error.transient || error.status === 412)) throw error;
    const current = await fetchVersion(id).catch((failure) => Promise.reject(error.transient ? error : failure));
    // A new campaign can be a copy of one that was there all along.
    const mayBeOurs = error.transient || base.etag !== undefined;
    if (mayBeOurs && same(current.file, file)) return { saved: current };
    if (error.transient) throw error;
    const ours = unconfirmed.some((sent) => same(sent, current.file));
    return ours ? saveVersion(file, current, []) : { theirs: current };
  }
}
