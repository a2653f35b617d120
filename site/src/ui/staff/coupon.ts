import type { Schema } from "../../api/types.ts";
import { dateTime, money } from "./format.ts";
import { t } from "./language.ts";

export type Coupon = Schema<"CouponHistory">;

export function terms(coupon: Coupon): string {
  const { min_order_minor: least, max_discount_minor: most, expires_at: end } = coupon;
  // expires_at is the first instant that is too late; people expect the last minute that is not.
  const last = end && dateTime(Date.parse(end) - 1);
  return [
    least && t("coupon.minOrder", { amount: money(least, coupon) }),
    most && t("coupon.maxDiscount", { amount: money(most, coupon) }),
    last ? t("coupon.validUntil", { time: last }) : t("coupon.neverExpires"),
  ]
    .filter(Boolean)
    .join(" · ");
}
