import { useState } from "preact/hooks";
import type { Currency } from "../../../i18n/format.ts";
import { useLoad, usePolling } from "../../../ui/staff/hooks.ts";
import { t } from "../../../ui/staff/language.ts";
import { Button, Card } from "../../../ui/staff/ui.tsx";
import { count, money, share } from "../../../ui/staff/words.ts";
import { unitOf, worstCase } from "../editor/check.tsx";
import { Await, Badge, type Column, Facts, Table } from "../parts.tsx";
import { api, campaignPath } from "../session.ts";
import type { Stored } from "./campaign.tsx";
import { Chart, measureNames } from "./chart.tsx";
import { type Counts, type Hour, measures, type Step } from "./series.ts";
import { Left, type Level, useStock } from "./stock.tsx";

interface Stats {
  readonly totals: Counts;
  readonly hours: readonly Hour[];
  readonly sources: readonly (Counts & { source: string })[];
  readonly tiers: readonly (Counts & { tier: string })[];
}

const refreshMs = 15_000;
/** With more busy hours than this, days read better. */
const mostHours = 96;

function Totals({ totals, unit }: { totals: Counts; unit: Currency }) {
  const { plays, wins, claims, redemptions, flagged, discount_minor, order_minor } = totals;
  const names = measureNames();
  const given = share(discount_minor, order_minor);
  return (
    <Facts
      kind="figures"
      facts={[
        [names.plays, count(plays)],
        [names.wins, count(wins), plays ? t(`${share(wins, plays)} of plays`, `获奖率 ${share(wins, plays)}`) : ""],
        [names.claims, count(claims), flagged ? t(`${count(flagged)} flagged`, `${count(flagged)} 张可疑`) : ""],
        [
          names.redemptions,
          count(redemptions),
          claims ? t(`${share(redemptions, claims)} of claims`, `核销率 ${share(redemptions, claims)}`) : "",
        ],
        [t("Order value", "订单金额"), money(order_minor, unit), t("Before discount", "优惠前")],
        [
          t("Discount given", "优惠金额"),
          money(discount_minor, unit),
          order_minor ? t(`${given} of order value`, `占订单金额 ${given}`) : "",
        ],
      ]}
    />
  );
}

function OverTime({ hours }: { hours: readonly Hour[] }) {
  const [step, setStep] = useState<Step>(hours.length > mostHours ? "day" : "hour");
  return (
    <Card
      title={t("Over time", "走势")}
      aside={
        hours.length > 0 && (
          <Button kind="quiet small" onClick={() => setStep(step === "hour" ? "day" : "hour")}>
            {step === "hour" ? t("Show by day", "按天查看") : t("Show by hour", "按小时查看")}
          </Button>
        )
      }
    >
      {hours.length > 0 ? (
        <Chart hours={hours} step={step} />
      ) : (
        <p class="empty">
          {t(
            "Nobody has played yet. The link and the QR code are under Share.",
            "还没有人参与。链接和二维码在“分享”中。",
          )}
        </p>
      )}
    </Card>
  );
}

function Sources({ sources, unit }: { sources: Stats["sources"]; unit: Currency }) {
  const names = measureNames();
  const most = Math.max(1, ...sources.map(({ plays }) => plays));
  const bars = measures.map(
    (measure): Column<Counts> => [
      names[measure],
      (row) => (
        <>
          {count(row[measure])}
          <progress aria-hidden="true" value={row[measure]} max={most} />
        </>
      ),
    ],
  );
  return (
    <Card title={t("By source", "按来源")}>
      <Table
        label={t("By source", "按来源")}
        rows={[...sources].sort((a, b) => b.plays - a.plays)}
        columns={[
          [t("Source", "来源"), ({ source }) => source || t("Direct", "直接访问")],
          ...bars,
          [t("Order value", "订单金额"), (row) => money(row.order_minor, unit)],
          [t("Discount given", "优惠金额"), (row) => money(row.discount_minor, unit)],
        ]}
      />
    </Card>
  );
}

function Prizes({ stored, levels, tiers }: { stored: Stored; levels: readonly Level[]; tiers: Stats["tiers"] }) {
  const sum = (id: string, measure: keyof Counts) => tiers.find(({ tier }) => tier === id)?.[measure] ?? 0;
  function left(id: string) {
    const level = levels.find(({ tier }) => tier === id);
    return level ? <Left level={level} /> : <Badge>{t("Removed", "已移除")}</Badge>;
  }
  const [names, unit] = [measureNames(), unitOf(stored)];
  return (
    <Card title={t("By prize", "按奖项")}>
      <Table
        label={t("By prize", "按奖项")}
        rows={[...new Set([...levels, ...tiers].map(({ tier }) => tier))]}
        columns={[
          [t("Prize", "奖项"), (id) => id],
          [t("Stock left", "剩余库存"), left],
          [names.claims, (id) => count(sum(id, "claims"))],
          [names.redemptions, (id) => count(sum(id, "redemptions"))],
          [t("Order value", "订单金额"), (id) => money(sum(id, "order_minor"), unit)],
          [t("Discount given", "优惠金额"), (id) => money(sum(id, "discount_minor"), unit)],
        ]}
      />
      <p class="soft">
        {t("Worst-case cost, earlier edits included: ", "最高可能成本（含此前版本）：")}
        <b>{worstCase(stored)}</b>
      </p>
    </Card>
  );
}

export function Overview({ stored }: { stored: Stored }) {
  const stats = useLoad(() => api.get<Stats>(`${campaignPath(stored.id)}/stats`), [stored.version.etag]);
  const stock = useStock(stored);
  usePolling(stats.reload, refreshMs);
  const unit = unitOf(stored);
  return (
    <Await data={stats}>
      {({ totals, hours, sources, tiers }) => (
        <>
          <Totals totals={totals} unit={unit} />
          <OverTime hours={hours} />
          <Await data={stock}>{(levels) => <Prizes stored={stored} levels={levels} tiers={tiers} />}</Await>
          <Sources sources={sources} unit={unit} />
          <p class="soft">
            {t(
              "Times are in your own time zone. These counts can be slightly off after a fault; exports are exact.",
              "时间按你所在的时区显示。发生故障后统计可能略有偏差，导出的数据是精确的。",
            )}
          </p>
        </>
      )}
    </Await>
  );
}
