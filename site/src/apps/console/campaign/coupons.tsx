import { useState } from "preact/hooks";
import type { Schema } from "../../../api/types.ts";
import { dateTime } from "../../../ui/staff/format.ts";
import { type Page, usePages } from "../../../ui/staff/hooks.ts";
import { Button, Card } from "../../../ui/staff/ui.tsx";
import { PagedTable } from "../components/table.tsx";
import { campaignPath, list } from "../session.ts";
import { CouponDetail, Flags } from "../shop/coupons.tsx";
import { t } from "../words.ts";
import { type Damage, DamageNotice } from "./damage.tsx";
import { Export } from "./export.tsx";

type Entry = Schema<"Entry">;

export function CampaignCoupons({ id }: { id: string }) {
  const [flagged, setFlagged] = useState(false);
  const [open, setOpen] = useState("");
  const [damaged, setDamaged] = useState<readonly Damage[]>([]);
  const pages = usePages(
    async (cursor) => {
      const page: Page<Entry> & Pick<Schema<"CouponList">, "damaged"> = await list<Entry>(
        `${campaignPath(id)}/coupons`,
        cursor,
        { flagged: String(flagged) },
      );
      setDamaged((before) => [...(cursor ? before : []), ...(page.damaged ?? [])]);
      return page;
    },
    [flagged],
  );
  if (open) {
    return (
      <>
        <p>
          <Button onClick={() => setOpen("")}>{t("coupon.backToList")}</Button>
        </p>
        <CouponDetail code={open} />
      </>
    );
  }
  return (
    <>
      <Card title={t("coupon.exportForExcel")}>
        <div class="row">
          <Export id={id} kind="coupons">
            {t("coupon.exportCoupons")}
          </Export>
          <Export id={id} kind="redemptions">
            {t("coupon.exportRedemptions")}
          </Export>
          <Export id={id} kind="leads">
            {t("coupon.exportContacts")}
          </Export>
        </div>
      </Card>
      <Card
        title={t("coupon.latestCoupons")}
        aside={
          <label>
            <input type="checkbox" checked={flagged} onChange={() => setFlagged(!flagged)} />
            {t("coupon.flaggedOnly")}
          </label>
        }
      >
        <DamageNotice damaged={damaged}>{t("coupon.listIncomplete")}</DamageNotice>
        <PagedTable
          label={t("coupon.latestCoupons")}
          pages={pages}
          columns={[
            [
              t("coupon.code"),
              ({ code }) => (
                <Button kind="quiet small code" onClick={() => setOpen(code)}>
                  {code}
                </Button>
              ),
            ],
            [t("common.prize"), ({ tier }) => tier],
            [t("coupon.claimed"), ({ claimed_at }) => dateTime(claimed_at)],
            [t("coupon.flags"), ({ flags }) => <Flags flags={flags} />],
          ]}
        />
      </Card>
    </>
  );
}
