import type { Reply } from "../../common/api.ts";
import { api, campaignPath } from "../session.ts";
import type { Draft } from "./draft.ts";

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
export async function storeVersion(id: string, draft: Draft, base: Version): Promise<Version> {
  const headers: Record<string, string> =
    base.etag === undefined ? { "If-None-Match": "*" } : { "If-Match": base.etag };
  return versionOf(await api.request<Draft>("PUT", campaignPath(id), { body: draft, headers }));
}
