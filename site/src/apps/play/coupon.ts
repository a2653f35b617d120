import type { Coupon } from "../../api/shopper.ts";

export const isUsable = ({ status }: Coupon): boolean => status === "active" || status === "held";

/** The address that shows this coupon on any device. The token is in the fragment, which no server logs. */
export function permanentAddress({ token }: Coupon): string {
  const url = new URL(location.href);
  for (const name of Array.from(url.searchParams.keys())) {
    if (name !== "campaign" && name !== "api") url.searchParams.delete(name);
  }
  url.hash = `coupon=${token}`;
  return url.href;
}
