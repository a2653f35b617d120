// What a framed play page tells the page around it.
import type { Coupon } from "./shopper.ts";

/** `returning` marks a coupon that the shopper already had. */
type SharedCoupon = Omit<Coupon, "token"> & { readonly url: string; readonly returning: boolean };

export type FrameMessage =
  /** `height` is the content's. While `playing`, the page fills whatever height it is given instead. */
  | { readonly playoff: "size"; readonly height: number; readonly playing: boolean }
  | { readonly playoff: "coupon"; readonly coupon: SharedCoupon }
  | { readonly playoff: "close" };
