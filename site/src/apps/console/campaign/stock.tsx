import { parseAmount } from "../../../ui/staff/amount.ts";
import { type Loaded, useLoad, usePolling } from "../../../ui/staff/hooks.ts";
import { t } from "../../../ui/staff/language.ts";
import { Card } from "../../../ui/staff/ui.tsx";
import { count, offer } from "../../../ui/staff/words.ts";
import { unitOf } from "../editor/check.tsx";
import type { Draft } from "../editor/draft.ts";
import { tiersOf } from "../editor/tiers.ts";
import { Await, Badge, Facts } from "../parts.tsx";
import { campaignPath, list } from "../session.ts";
import type { Stored } from "./campaign.tsx";
import { HostedCheckout, Pool } from "./pool.tsx";
import { Restock } from "./restock.tsx";

export interface Level {
  readonly tier: string;
  readonly kind: "limited" | "pool" | "unlimited";
  readonly stock: number;
  readonly claimed: number;
  readonly left: number;
  readonly sold_out: boolean;
  /** False while a large stock is still being prepared. */
  readonly ready: boolean;
}

export function useStock({ id, version }: Stored): Loaded<readonly Level[]> {
  const stock = useLoad(async () => (await list<Level>(`${campaignPath(id)}/stock`)).items, [version.etag]);
  usePolling(stock.reload, 15_000);
  return stock;
}

export function Left({ level: { kind, stock, left } }: { level: Level }) {
  if (kind === "unlimited") return <>{t("Unlimited", "不限")}</>;
  return (
    <>
      {count(left)} / {count(stock)}
      <progress aria-hidden="true" value={left} max={Math.max(1, stock)} />
    </>
  );
}

function prize(tier: Draft, stored: Stored): string {
  const unit = unitOf(stored);
  const [percent, amount] = [tier.percent_off ?? tier.max_percent_off ?? tier.from_percent_off, tier.amount_off];
  const off = {
    percent_off_bp: parseAmount(String(percent), 2),
    amount_off_minor: parseAmount(String(amount), unit.currency_exponent),
  };
  return (tier.percent_off || amount ? "" : t("up to ", "低至 ")) + offer(off, unit);
}

function State({ level: { kind, stock, sold_out, ready } }: { level: Level }) {
  if (kind === "pool" && stock === 0) return <Badge tone="warn">{t("Needs codes", "需要券码")}</Badge>;
  if (!ready) return <Badge tone="warn">{t("Being prepared", "准备中")}</Badge>;
  return sold_out ? <Badge tone="bad">{t("Sold out", "已领完")}</Badge> : null;
}

export function Stock({ stored, onChange }: { stored: Stored; onChange(): void }) {
  const stock = useStock(stored);
  const tiers = tiersOf(stored.campaign);
  function changed() {
    stock.reload();
    onChange();
  }
  return (
    <Await data={stock}>
      {(levels) => (
        <div class="halves">
          {levels.map((level) => {
            const tier = tiers.get(level.tier);
            const Supply = level.kind === "pool" ? Pool : Restock;
            return (
              <Card
                key={level.tier}
                title={tier ? `${level.tier} · ${prize(tier, stored)}` : level.tier}
                aside={<State level={level} />}
              >
                <Facts
                  facts={[
                    [t("Left", "剩余"), <Left key="left" level={level} />],
                    [t("Claimed", "已领取"), count(level.claimed)],
                    [
                      t("Daily stock", "每日库存"),
                      tier?.daily_stock ? count(Number(tier.daily_stock)) : t("No daily limit", "不限"),
                    ],
                  ]}
                />
                <Supply id={stored.id} level={level} onChange={changed} />
              </Card>
            );
          })}
          {levels.some(({ kind }) => kind === "pool") && <HostedCheckout campaign={stored.campaign} />}
        </div>
      )}
    </Await>
  );
}
