// The row of cards that says what can be won, and how.

import { countdownEnd, countdownKeeps, pays } from "../../../api/prize.ts";
import type { Stage, Supply, Tier } from "../../../api/shopper.ts";
import { grouped } from "../../../i18n/format.ts";
import { type Child, h } from "../../../ui/dom.ts";
import { prizeText, type Scene } from "./parts.ts";

export function prizeList(scene: Scene): Child {
  const { campaign, voice } = scene;
  const { untimed } = campaign;
  const levels = untimed && !pays(campaign) && pays(campaign, "untimed") ? [untimed] : campaign.levels;
  return h(
    levels.length > 1 ? "ul.prizes.ladder" : "ul.prizes",
    { "aria-label": voice.t.prizes },
    cards(scene, levels),
  );
}

function cards({ campaign, voice }: Scene, levels: readonly Stage[]): Child {
  const { t } = voice;
  const card = (prize: string, condition: string, { sold_out, resets_at }: Supply) =>
    h(
      sold_out ? "li.gone" : "li",
      {},
      h("p", {}, prizeText(prize)),
      h("small", {}, resets_at ? t.goneToday : sold_out ? t.soldOut : condition),
    );
  const condition = ({ within_ms, min_score }: Tier) => {
    if (within_ms)
      return t.within(
        within_ms > 60_000 && within_ms % 60_000 === 0 ? voice.span(within_ms) : voice.seconds(within_ms),
      );
    return min_score ? t.scoreOf(grouped(min_score)) : t.anyFinish;
  };
  const [stage] = levels;
  if (levels.length > 1) {
    return levels.map((level, i) => {
      const { tiers = [], countdown } = level;
      const tier = tiers.find(({ sold_out }) => !sold_out) ?? tiers.find(({ resets_at }) => resets_at) ?? tiers[0];
      const top = countdown ? { percent_off_bp: countdown.max_percent_off_bp } : tier;
      const terms = [t.level(i + 1), tier && condition(tier)].filter(Boolean).join("\n");
      return card(voice.prize(top, campaign), terms, countdown ?? tier ?? { sold_out: true });
    });
  }
  if (stage?.countdown) {
    const { countdown } = stage;
    const { max_percent_off_bp: most, min_percent_off_bp: least } = countdown;
    const name = (percent_off_bp: number) => voice.prize({ percent_off_bp }, campaign);
    const step = (bp: number) => {
      const ms = Math.floor(countdownKeeps(countdown, bp) / 100) * 100;
      return card(name(bp), ms < 1000 ? t.atTheStart : t.within(voice.seconds(ms)), countdown);
    };
    if (most === least) return card(name(most), t.anyFinish, countdown);
    // The two ends, and a round figure between them.
    const middle = Math.round((most + least) / 1000) * 500;
    return [
      step(most),
      middle < most && middle > least && step(middle),
      card(least > 0 ? name(least) : t.fullPrice, t.after(voice.seconds(countdownEnd(countdown))), countdown),
    ];
  }
  return stage?.tiers?.map((tier) => card(voice.prize(tier, campaign), condition(tier), tier));
}
