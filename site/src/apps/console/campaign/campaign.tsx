import { useAction, useLoad } from "../../../ui/staff/hooks.ts";
import { t } from "../../../ui/staff/language.ts";
import { Button, Failure } from "../../../ui/staff/ui.tsx";
import { type Checked, check } from "../editor/check.tsx";
import { Editor } from "../editor/editor.tsx";
import { fetchVersion, type Version } from "../editor/version.ts";
import { Await, PageHead } from "../parts.tsx";
import { api, campaignPath } from "../session.ts";
import { useChanges } from "./changes.ts";
import { CampaignCoupons } from "./coupons.tsx";
import { Status } from "./list.tsx";
import { Overview } from "./overview.tsx";
import { Rehearsal } from "./rehearsal.tsx";
import { Share } from "./share.tsx";
import { Stock } from "./stock.tsx";

export interface Stored extends Checked {
  readonly id: string;
  readonly version: Version;
  readonly status: string;
}

async function load(id: string): Promise<Stored> {
  const [version, { body }] = await Promise.all([
    fetchVersion(id),
    // The public view is cached, and a change made a moment ago has to show.
    api.request<{ status: string }>("GET", `/campaigns/${id}?at=${Date.now()}`),
  ]);
  return { ...(await check(version.file)), id, version, status: body.status };
}

function Tab({ tab, stored, onChange }: { tab: string; stored: Stored; onChange(): void }) {
  if (tab === "edit") return <Editor from={stored.version} onSaved={onChange} />;
  if (tab === "stock") return <Stock stored={stored} onChange={onChange} />;
  if (tab === "rehearsal")
    return <Rehearsal campaign={stored.campaign} latest={() => load(stored.id).finally(onChange)} />;
  if (tab === "share") return <Share stored={stored} />;
  if (tab === "coupons") return <CampaignCoupons id={stored.id} />;
  return <Overview stored={stored} />;
}

export function CampaignPage({ id, tab }: { id: string; tab: string }) {
  // Each tab starts from a fresh read, so that the editor never opens on an old version.
  const loaded = useLoad(async () => ({ tab, stored: await load(id) }), [tab]);
  const pausing = useAction();
  const stored = loaded.value?.stored;
  useChanges(stored, loaded.reload);
  const paused = stored?.campaign.paused;
  const tabs = {
    "": t("Overview", "概览"),
    edit: t("Edit", "编辑"),
    stock: t("Stock and codes", "库存与券码"),
    rehearsal: t("Rehearsal", "演练"),
    share: t("Share", "分享"),
    coupons: t("Coupons and exports", "优惠券与导出"),
  };
  // The change may have been made even if its reply is lost.
  const toggle = () => api.post(`${campaignPath(id)}/${paused ? "resume" : "pause"}`).finally(loaded.reload);
  return (
    <>
      <PageHead title={String(stored?.campaign.title ?? id)} badge={stored && <Status status={stored.status} />}>
        <a class="button quiet" href={`/c/${id}`} target="_blank" rel="noreferrer">
          {t("Open the page", "打开活动页")}
        </a>
        {stored && (
          <Button once kind={paused ? "" : "quiet"} onClick={() => pausing.run(toggle)}>
            {paused ? t("Resume", "恢复") : t("Pause", "暂停")}
          </Button>
        )}
      </PageHead>
      <Failure error={pausing.error} />
      <nav class="tabs" aria-label={t("Campaign", "活动")}>
        {Object.entries(tabs).map(([name, label]) => (
          <a key={name} href={`#/campaigns/${id}/${name}`} aria-current={name === tab ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      <Await data={{ ...loaded, value: loaded.value?.tab === tab ? stored : undefined }}>
        {(current) => <Tab tab={tab} stored={current} onChange={loaded.reload} />}
      </Await>
    </>
  );
}
