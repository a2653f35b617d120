import type { Schema } from "../../../api/types.ts";
import { type Checked, check } from "../editor/check.tsx";
import { fetchVersion, type Version } from "../editor/version.ts";
import { api } from "../session.ts";

/** A stored campaign, with the server's check of it. */
export interface Stored extends Checked {
  readonly id: string;
  readonly version: Version;
  readonly status: string;
}

/** Reads a campaign's file and whether it is open. */
export async function fetchState(id: string): Promise<Pick<Stored, "version" | "status">> {
  const [version, { status }] = await Promise.all([
    fetchVersion(id),
    // The public view is cached, and a change made a moment ago has to show.
    api.get<Schema<"PublicCampaign">>(`/campaigns/${id}?at=${Date.now()}`),
  ]);
  return { version, status };
}

export async function fetchStored(id: string): Promise<Stored> {
  const state = await fetchState(id);
  return { ...(await check(state.version.file)), id, ...state };
}
