// The live counter above the board: the prize for finishing now, and what is about to change it.

import { countdownEnd, nextTier, prizeAt, tooLate } from "../../../api/prize.ts";
import type { Campaign, Stage, Tier } from "../../../api/shopper.ts";
import { type Discount, percent, zhe } from "../../../i18n/format.ts";
import { fill, h } from "../../../ui/dom.ts";
import type { PrizeForm, Words } from "../words.ts";
import { prizeText } from "./parts.ts";

export interface Standing {
  readonly campaign: Campaign;
  readonly stage: Stage;
  readonly timed: boolean;
  /** The player can claim no further coupon, so no prize is shown. */
  readonly forFun: boolean;
  /** The best prize of earlier games, which this one cannot lose. */
  readonly kept?: Discount | null;
  /** The time that would count, penalties included. */
  readonly ms: number;
  readonly score: number;
}

export interface Reading {
  readonly main: string;
  readonly side: string;
  readonly note: string;
  /** How full the bar is, from 0 to 1. */
  readonly bar: number;
}

export function read(standing: Standing, words: Words): Reading {
  const { campaign, stage, timed, forFun, kept, ms, score } = standing;
  const { t } = words;
  const prize = forFun ? undefined : prizeAt(stage, ms, score);
  const name = (off?: Discount, form?: PrizeForm) => words.prize(off, campaign, form);

  if (stage.scored) {
    const main = words.number(score);
    if (forFun) return { main, side: "", note: t("forFun"), bar: 0 };
    const next = nextTier(stage, ms, score);
    if (!next?.min_score)
      return { main, side: name(prize), note: prize ? t("topPrize") : t("noPrize"), bar: prize ? 1 : 0 };
    const from = (prize as Tier | undefined)?.min_score ?? 0;
    const note = t("moreFor", { points: next.min_score - score, prize: name(next, "prize") });
    return { main, side: name(prize) || t("noPrizeYet"), note, bar: (score - from) / (next.min_score - from) };
  }

  const clock = timed ? words.seconds(ms - (ms % 100), 1) : t("noClock");
  if (!forFun && tooLate(stage, ms)) {
    return {
      main: t("timeUp"),
      side: clock,
      note: kept ? t("youKeep", { prize: name(kept, "coupon") }) : t("noPrize"),
      bar: 0,
    };
  }
  if (!prize) return { main: clock, side: "", note: forFun ? t("forFun") : t("noPrize"), bar: 0 };

  if (stage.countdown) {
    const bp = prize.percent_off_bp ?? 0;
    // The figure keeps its decimals as it ticks, so that it does not jump about.
    const steady = percent(stage.countdown.step_bp).split(".")[1]?.length;
    const main = t("discount.percent", {
      percent: percent(bp, steady, words.locale),
      tenths: zhe(bp, 2, words.locale),
    });
    return { main, side: clock, note: "", bar: Math.max(0, 1 - ms / (countdownEnd(stage.countdown) || 1)) };
  }

  const until = (prize as Tier).within_ms;
  if (!until) return { main: name(prize), side: clock, note: "", bar: 1 };
  const from = nextTier(stage, ms, score)?.within_ms ?? 0;
  const note = t("leftFor", { time: words.seconds(Math.ceil((until - ms) / 1000) * 1000) });
  return { main: name(prize), side: clock, note, bar: (until - ms) / (until - from) };
}

/** Its role is `timer`, which screen readers read on request and never announce. */
export class Counter {
  private readonly parts = { main: h("p.price"), side: h("p.side"), note: h("p.note") };
  private readonly bar = h("i");
  private shown?: Reading;
  readonly element = h(
    ".counter",
    { role: "timer" },
    h(".figures", {}, this.parts.main, h(".aside", {}, this.parts.side, this.parts.note)),
    h(".meter", {}, this.bar),
  );

  /** Runs many times a second, so it touches the page only when a text has changed. */
  show(reading: Reading): void {
    const changed = (["main", "side", "note"] as const).filter((part) => reading[part] !== this.shown?.[part]);
    for (const part of changed) fill(this.parts[part], part === "main" ? prizeText(reading.main) : reading[part]);
    if (changed.length > 0) this.bar.style.transform = `translateX(${(reading.bar - 1) * 100}%)`;
    this.shown = reading;
  }
}
