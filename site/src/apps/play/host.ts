// The page around this one, when this one is in a frame.

import type { FrameMessage } from "../../api/frame-messages.ts";
import type { Campaign, Coupon } from "../../api/shopper.ts";
import { webAddress } from "../../ui/address.ts";
import { isUsable, permanentAddress } from "./coupon.ts";

const framed = window.parent !== window;

/** How embed.js shows the page: "inline" or "popup". */
export const embedding = framed ? new URLSearchParams(location.search).get("embed") : null;

// Firefox has no ancestorOrigins; there the referrer names the frame's parent.
const parentOrigin = location.ancestorOrigins?.[0] ?? webAddress(document.referrer)?.origin;

/** Whether the page may be shown where it is. The server's frame-ancestors says the same, but a static host cannot. */
export const mayShow = (campaign: Campaign): boolean =>
  !framed || [location.origin, ...(campaign.embed_origins ?? [])].includes(parentOrigin ?? "");

/** Tells the page around something that anyone may know. */
export function tellHost(message: Exclude<FrameMessage, { playoff: "coupon" }>): void {
  if (framed) parent.postMessage(message, "*");
}

const told = new Set<string>();

/** Tells the page around of a coupon that can be used, once, and only if the campaign allows its origin. */
export function tellCoupon(coupon: Coupon, campaign: Campaign, returning: boolean): void {
  if (!framed || !parentOrigin || !mayShow(campaign) || !isUsable(coupon) || told.has(coupon.code)) return;
  told.add(coupon.code);
  const { token: _, ...shared } = coupon;
  const message: FrameMessage = { playoff: "coupon", coupon: { ...shared, url: permanentAddress(coupon), returning } };
  parent.postMessage(message, parentOrigin);
}
