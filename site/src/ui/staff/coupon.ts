import type { Currency, Discount } from "../../i18n/format.ts";
import { t } from "./language.ts";
import { money, when } from "./words.ts";

export interface CouponEvent {
  readonly type: "held" | "released" | "redeemed" | "rolled_back" | "voided";
  readonly at: string;
  readonly order_id?: string;
  readonly location?: string;
  readonly amount_minor?: number;
  readonly discount_minor?: number;
  readonly reason?: string;
}

export interface Coupon extends Currency, Discount {
  readonly code: string;
  readonly campaign: string;
  readonly tier: string;
  readonly status: "active" | "held" | "redeemed" | "expired" | "void";
  readonly claimed_at: string;
  readonly expires_at: string | null;
  readonly min_order_minor?: number;
  readonly max_discount_minor?: number;
  readonly history?: readonly CouponEvent[] | null;
}

export function terms(coupon: Coupon): string {
  const { min_order_minor: least, max_discount_minor: most, expires_at: end } = coupon;
  // expires_at is the first instant that is too late; people expect the last minute that is not.
  const last = end && when(Date.parse(end) - 1);
  return [
    least && t(`Orders from ${money(least, coupon)}`, `满${money(least, coupon)}可用`),
    most && t(`At most ${money(most, coupon)} off`, `最多减${money(most, coupon)}`),
    last ? t(`Valid until ${last}`, `有效期至 ${last}`) : t("Never expires", "长期有效"),
  ]
    .filter(Boolean)
    .join(" · ");
}
