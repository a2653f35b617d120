import { useRef } from "preact/hooks";
import { usePolling } from "../../../ui/staff/hooks.ts";
import { fetchVersion } from "../editor/version.ts";
import { api } from "../session.ts";
import type { Stored } from "./campaign.tsx";

const everyMs = 5000;
/** How long a reading of the campaign is left to finish before the same news starts another. */
const patienceMs = 30_000;
const unreachable = "unreachable";

async function stateOf(id: string): Promise<string> {
  const [{ etag }, { status }] = await Promise.all([
    fetchVersion(id),
    api.get<{ status: string }>(`/campaigns/${id}?at=${Date.now()}`),
  ]);
  return `${etag} ${status}`;
}

/**
 * Calls `reload` once the campaign has been edited or paused elsewhere, or has opened, ended or sold out. It also does
 * so when the server goes out of reach and when it is back, which puts that failure on the page and takes it off.
 */
export function useChanges(stored: Stored | undefined, reload: () => void): void {
  const last = useRef({ state: "", at: 0 });
  async function look({ id, version, status }: Stored) {
    const state = await stateOf(id).catch(() => unreachable);
    const current = state === `${version.etag} ${status}` && last.current.state !== unreachable;
    if (current || (state === last.current.state && Date.now() - last.current.at < patienceMs)) return;
    last.current = { state, at: Date.now() };
    reload();
  }
  usePolling(() => stored && look(stored), everyMs);
}
