import type { Campaign, CouponTerms, Texts } from "../../api/shopper.ts";
import type { Language } from "../../games/kit/game.ts";
import { type Currency, type Discount, dateTime, discount, money } from "../../i18n/format.ts";
import { type Words, words } from "./texts.ts";

/** The page's words and number formats, for one language. */
export class Voice {
  readonly language: Language;
  readonly t: Words;

  constructor(language: Language) {
    this.language = language;
    this.t = words[language];
  }

  /** The shop's own texts. Its terms hold for everyone, so they are shown untranslated if need be. */
  texts({ texts = {}, title }: Campaign): Texts & { title: string } {
    const own = texts[this.language];
    const other = texts[this.language === "zh" ? "en" : "zh"];
    return {
      title: own?.title || title,
      tagline: own?.tagline,
      terms: own?.terms || other?.terms,
    };
  }

  prize(off: Discount | null | undefined, unit: Currency): string {
    return off ? discount(off, unit, this.language) : "";
  }

  /** With `decimals`, the figure keeps its width as it ticks. */
  seconds(ms: number, decimals?: number): string {
    return this.t.seconds(decimals ? (ms / 1000).toFixed(decimals) : String(ms / 1000));
  }

  span(ms: number): string {
    const minutes = Math.max(1, Math.floor(ms / 60_000));
    if (minutes % 1440 === 0) return this.t.span(minutes / 1440, "day");
    return minutes % 60 === 0 ? this.t.span(minutes / 60, "hour") : this.t.span(minutes, "minute");
  }

  moment(instant: string): string {
    return dateTime(instant, this.language);
  }

  /** The API gives the first instant that is too late; people expect the last minute that is not. */
  deadline(instant: string): string {
    return dateTime(Date.parse(instant) - 1, this.language);
  }

  /** With `off`, a cap that this discount cannot reach goes unsaid. */
  conditions({ min_order_minor, max_discount_minor: cap }: CouponTerms, unit: Currency, off?: Discount): string[] {
    const amount = (minor: number) => money(minor, unit, this.language, true);
    return [
      ...(min_order_minor ? [this.t.minOrder(amount(min_order_minor))] : []),
      ...(cap && cap < (off?.amount_off_minor || Number.POSITIVE_INFINITY) ? [this.t.maxDiscount(amount(cap))] : []),
    ];
  }
}
