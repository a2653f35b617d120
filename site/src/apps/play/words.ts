import type { Campaign, CouponTerms, Texts } from "../../api/shopper.ts";
import type { Catalogue, ShopperKey } from "../../i18n/catalogue.ts";
import { type Currency, type Discount, dateTime, discount, money } from "../../i18n/format.ts";
import { type Translate, translator } from "../../i18n/translator.ts";

/** A discount by itself, as a thing to win, or as a coupon. In Chinese these are 8.5折, 8.5折 and 8.5折券. */
export type PrizeForm = "discount" | "prize" | "coupon";

/** The page's phrases and number formats, for one language. */
export class Words {
  readonly catalogue: Catalogue;
  readonly locale: string;
  readonly t: Translate<ShopperKey>;

  constructor(catalogue: Catalogue) {
    this.catalogue = catalogue;
    this.locale = catalogue.locale;
    this.t = translator(catalogue.locale, catalogue.shopper);
  }

  /** The shop's own texts. Its terms hold for everyone, so they are shown untranslated if need be. */
  texts({ texts = {}, title }: Campaign): Texts & { title: string } {
    const own = texts[this.catalogue.tag];
    const terms = [own, texts.en, ...Object.values(texts)].map((each) => each?.terms).find(Boolean);
    return { title: own?.title || title, tagline: own?.tagline, terms };
  }

  prize(off: Discount | null | undefined, unit: Currency, form: PrizeForm = "discount"): string {
    const t: Translate<string> = (key, values) => this.t(key.replace("discount", form) as ShopperKey, values);
    return off ? discount(off, unit, { locale: this.locale, t }) : "";
  }

  claim(off: Discount | null, unit: Currency): string {
    return this.t("claim", { prize: this.prize(off, unit, "coupon") });
  }

  playsLeft(count: number): string {
    return count > 0 ? this.t("playsLeft", { count }) : this.t("noPlaysLeft");
  }

  number(value: number): string {
    return value.toLocaleString(this.locale);
  }

  /** With `decimals`, the figure keeps its width as it ticks. */
  seconds(ms: number, decimals?: number): string {
    const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals, useGrouping: false };
    return this.t("seconds", { seconds: (ms / 1000).toLocaleString(this.locale, digits) });
  }

  span(ms: number): string {
    const minutes = Math.max(1, Math.floor(ms / 60_000));
    if (minutes % 1440 === 0) return this.t("days", { count: minutes / 1440 });
    return minutes % 60 === 0 ? this.t("hours", { count: minutes / 60 }) : this.t("minutes", { count: minutes });
  }

  moment(instant: string): string {
    return dateTime(instant, this.locale);
  }

  /** The API gives the first instant that is too late; people expect the last minute that is not. */
  deadline(instant: string): string {
    return dateTime(Date.parse(instant) - 1, this.locale);
  }

  /** With `off`, a cap that this discount cannot reach goes unsaid. */
  conditions({ min_order_minor, max_discount_minor: cap }: CouponTerms, unit: Currency, off?: Discount): string[] {
    const amount = (minor: number) => money(minor, unit, this.locale, true);
    return [
      ...(min_order_minor ? [this.t("minOrder", { amount: amount(min_order_minor) })] : []),
      ...(cap && cap < (off?.amount_off_minor || Number.POSITIVE_INFINITY)
        ? [this.t("maxDiscount", { amount: amount(cap) })]
        : []),
    ];
  }
}
