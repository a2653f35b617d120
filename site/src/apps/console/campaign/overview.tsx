import { useState } from "preact/hooks";
import type { Schema } from "../../../api/types.ts";
import type { Currency } from "../../../i18n/format.ts";
import { count, money, share } from "../../../ui/staff/format.ts";
import { useLoad, usePolling } from "../../../ui/staff/hooks.ts";
import { Button, Card } from "../../../ui/staff/ui.tsx";
import { Facts } from "../components/facts.tsx";
import { Await, Badge } from "../components/page.tsx";
import type { Column } from "../components/table.tsx";
import { Table } from "../components/table.tsx";
import { unitOf, worstCase } from "../editor/check.tsx";
import { api, campaignPath } from "../session.ts";
import { t } from "../words.ts";
import { Chart } from "./chart.tsx";
import { type Counts, type Hour, measures, type Step } from "./series.ts";
import { Left, useStock } from "./stock.tsx";
import type { Stored } from "./stored.ts";

type Stats = Schema<"Summary">;

const refreshMs = 15_000;
/** With more busy hours than this, days read better. */
const mostHours = 96;

function Totals({ totals, unit }: { totals: Counts; unit: Currency }) {
  const { plays, wins, claims, redemptions, flagged, discount_minor, order_minor } = totals;
  const given = share(discount_minor, order_minor);
  return (
    <Facts
      kind="figures"
      facts={[
        [t("measure.plays"), count(plays)],
        [t("measure.wins"), count(wins), plays ? t("overview.winRate", { share: share(wins, plays) }) : ""],
        [t("measure.claims"), count(claims), flagged ? t("overview.flagged", { count: flagged }) : ""],
        [
          t("measure.redemptions"),
          count(redemptions),
          claims ? t("overview.redemptionRate", { share: share(redemptions, claims) }) : "",
        ],
        [t("common.orderValue"), money(order_minor, unit), t("overview.beforeDiscount")],
        [
          t("overview.discountGiven"),
          money(discount_minor, unit),
          order_minor ? t("overview.discountRate", { share: given }) : "",
        ],
      ]}
    />
  );
}

function OverTime({ hours }: { hours: readonly Hour[] }) {
  const [step, setStep] = useState<Step>(hours.length > mostHours ? "day" : "hour");
  return (
    <Card
      title={t("overview.overTime")}
      aside={
        hours.length > 0 && (
          <Button kind="quiet small" onClick={() => setStep(step === "hour" ? "day" : "hour")}>
            {step === "hour" ? t("overview.showByDay") : t("overview.showByHour")}
          </Button>
        )
      }
    >
      {hours.length > 0 ? <Chart hours={hours} step={step} /> : <p class="empty">{t("overview.noPlays")}</p>}
    </Card>
  );
}

function Sources({ sources, unit }: { sources: readonly Schema<"SourceCounts">[]; unit: Currency }) {
  const most = Math.max(1, ...sources.map(({ plays }) => plays));
  const bars = measures.map(
    (measure): Column<Counts> => [
      t(`measure.${measure}`),
      (row) => (
        <>
          {count(row[measure])}
          <progress aria-hidden="true" value={row[measure]} max={most} />
        </>
      ),
    ],
  );
  return (
    <Card title={t("overview.bySource")}>
      <Table
        label={t("overview.bySource")}
        rows={[...sources].sort((a, b) => b.plays - a.plays)}
        columns={[
          [t("common.source"), ({ source }) => source || t("overview.direct")],
          ...bars,
          [t("common.orderValue"), (row) => money(row.order_minor, unit)],
          [t("overview.discountGiven"), (row) => money(row.discount_minor, unit)],
        ]}
      />
    </Card>
  );
}

function Prizes({
  stored,
  levels,
  tiers,
}: {
  stored: Stored;
  levels: readonly Schema<"TierStock">[];
  tiers: readonly Schema<"TierCounts">[];
}) {
  const sum = (id: string, measure: keyof Counts) => tiers.find(({ tier }) => tier === id)?.[measure] ?? 0;
  function left(id: string) {
    const level = levels.find(({ tier }) => tier === id);
    return level ? <Left level={level} /> : <Badge>{t("overview.removed")}</Badge>;
  }
  const unit = unitOf(stored);
  return (
    <Card title={t("overview.byPrize")}>
      <Table
        label={t("overview.byPrize")}
        rows={[...new Set([...levels, ...tiers].map(({ tier }) => tier))]}
        columns={[
          [t("common.prize"), (id) => id],
          [t("overview.stockLeft"), left],
          [t("measure.claims"), (id) => count(sum(id, "claims"))],
          [t("measure.redemptions"), (id) => count(sum(id, "redemptions"))],
          [t("common.orderValue"), (id) => money(sum(id, "order_minor"), unit)],
          [t("overview.discountGiven"), (id) => money(sum(id, "discount_minor"), unit)],
        ]}
      />
      <p class="soft">
        {t("overview.worstCase")}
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
          <OverTime hours={hours ?? []} />
          <Await data={stock}>{(levels) => <Prizes stored={stored} levels={levels} tiers={tiers ?? []} />}</Await>
          <Sources sources={sources ?? []} unit={unit} />
          <p class="soft">{t("overview.note")}</p>
        </>
      )}
    </Await>
  );
}
