import { useState } from "preact/hooks";
import { type Page, usePages } from "../../../ui/staff/hooks.ts";
import { t } from "../../../ui/staff/language.ts";
import { Button, Card } from "../../../ui/staff/ui.tsx";
import { when } from "../../../ui/staff/words.ts";
import { PagedTable } from "../parts.tsx";
import { campaignPath, list } from "../session.ts";
import { CouponDetail, Flags } from "../shop/coupons.tsx";
import { type Damage, DamageNotice } from "./damage.tsx";
import { Export } from "./export.tsx";

interface Row {
  readonly code: string;
  readonly tier: string;
  readonly claimed_at: string;
  readonly flags?: readonly string[];
}

type CouponPage = Page<Row> & { readonly damaged?: readonly Damage[] };

export function CampaignCoupons({ id }: { id: string }) {
  const [flagged, setFlagged] = useState(false);
  const [open, setOpen] = useState("");
  const [damaged, setDamaged] = useState<readonly Damage[]>([]);
  const pages = usePages(
    async (cursor) => {
      const page: CouponPage = await list<Row>(`${campaignPath(id)}/coupons`, cursor, { flagged: String(flagged) });
      setDamaged((before) => [...(cursor ? before : []), ...(page.damaged ?? [])]);
      return page;
    },
    [flagged],
  );
  if (open) {
    return (
      <>
        <p>
          <Button onClick={() => setOpen("")}>{t("Back to the list", "返回列表")}</Button>
        </p>
        <CouponDetail code={open} />
      </>
    );
  }
  return (
    <>
      <Card title={t("Export for Excel", "导出到 Excel")}>
        <div class="row">
          <Export id={id} kind="coupons">
            {t("Export coupons", "导出优惠券")}
          </Export>
          <Export id={id} kind="redemptions">
            {t("Export redemptions", "导出核销记录")}
          </Export>
          <Export id={id} kind="leads">
            {t("Export contacts", "导出联系方式")}
          </Export>
        </div>
      </Card>
      <Card
        title={t("Latest coupons", "最新优惠券")}
        aside={
          <label>
            <input type="checkbox" checked={flagged} onChange={() => setFlagged(!flagged)} />
            {t("Flagged only", "只看可疑")}
          </label>
        }
      >
        <DamageNotice damaged={damaged}>{t("This list is incomplete.", "此列表不完整。")}</DamageNotice>
        <PagedTable
          label={t("Latest coupons", "最新优惠券")}
          pages={pages}
          columns={[
            [
              t("Code", "券码"),
              ({ code }) => (
                <Button kind="quiet small code" onClick={() => setOpen(code)}>
                  {code}
                </Button>
              ),
            ],
            [t("Prize", "奖项"), ({ tier }) => tier],
            [t("Claimed", "领取时间"), ({ claimed_at }) => when(claimed_at)],
            [t("Flags", "标记"), ({ flags }) => <Flags flags={flags} />],
          ]}
        />
      </Card>
    </>
  );
}
