// The row of cards that says what can be won, and how.

import { countdownEnd, countdownKeeps, pays } from "../../../api/prize.ts";
import type { Stage, Supply, Tier } from "../../../api/shopper.ts";
import { type Child, h } from "../../../ui/dom.ts";
import { prizeText, type ViewContext } from "./parts.ts";

export function prizeList(context: ViewContext): Child {
  const { campaign, words } = context;
  const { untimed } = campaign;
  const levels = untimed && !pays(campaign) && pays(campaign, "untimed") ? [untimed] : campaign.levels;
  return h(
    levels.length > 1 ? "ul.prizes.ladder" : "ul.prizes",
    { "aria-label": words.t("prizes") },
    cards(context, levels),
  );
}

function cards({ campaign, words }: ViewContext, levels: readonly Stage[]): Child {
  const { t } = words;
  const card = (prize: string, condition: string, { sold_out, resets_at }: Supply) =>
    h(
      sold_out ? "li.gone" : "li",
      {},
      h("p", {}, prizeText(prize)),
      h("small", {}, resets_at ? t("goneToday") : sold_out ? t("soldOut") : condition),
    );
  const condition = ({ within_ms, min_score }: Tier) => {
    if (within_ms)
      return t("within", {
        time: within_ms > 60_000 && within_ms % 60_000 === 0 ? words.span(within_ms) : words.seconds(within_ms),
      });
    return min_score ? t("scoreOf", { score: min_score }) : t("anyFinish");
  };
  const [stage] = levels;
  if (levels.length > 1) {
    return levels.map((level, i) => {
      const { countdown } = level;
      const tiers = level.tiers ?? [];
      const tier = tiers.find(({ sold_out }) => !sold_out) ?? tiers.find(({ resets_at }) => resets_at) ?? tiers[0];
      const top = countdown ? { percent_off_bp: countdown.max_percent_off_bp } : tier;
      const terms = [t("level", { level: i + 1 }), tier && condition(tier)].filter(Boolean).join("\n");
      return card(words.prize(top, campaign), terms, countdown ?? tier ?? { sold_out: true });
    });
  }
  if (stage?.countdown) {
    const { countdown } = stage;
    const { max_percent_off_bp: most, min_percent_off_bp: least } = countdown;
    const name = (percent_off_bp: number) => words.prize({ percent_off_bp }, campaign);
    const step = (bp: number) => {
      const ms = Math.floor(countdownKeeps(countdown, bp) / 100) * 100;
      return card(name(bp), ms < 1000 ? t("atTheStart") : t("within", { time: words.seconds(ms) }), countdown);
    };
    if (most === least) return card(name(most), t("anyFinish"), countdown);
    // The two ends, and a round figure between them.
    const middle = Math.round((most + least) / 1000) * 500;
    return [
      step(most),
      middle < most && middle > least && step(middle),
      card(
        least > 0 ? name(least) : t("fullPrice"),
        t("after", { time: words.seconds(countdownEnd(countdown)) }),
        countdown,
      ),
    ];
  }
  return stage?.tiers?.map((tier) => card(words.prize(tier, campaign), condition(tier), tier));
}
