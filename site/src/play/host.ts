// The page around this one, when this one is in a frame.
import { webAddress } from "../common/address.ts";
import type { FrameMessage } from "../common/messages.ts";
import type { Campaign } from "../common/shopper.ts";

const framed = window.parent !== window;

/** How embed.js shows the page: "inline" or "popup". */
export const embedding = framed ? new URLSearchParams(location.search).get("embed") : null;

// Firefox has no ancestorOrigins; there the referrer names the frame's parent.
const parentOrigin = location.ancestorOrigins?.[0] ?? webAddress(document.referrer)?.origin;

/** Whether the page may be shown where it is. The server's frame-ancestors says the same, but a static host cannot. */
export const mayShow = (campaign: Campaign): boolean =>
  !framed || [location.origin, ...(campaign.embed_origins ?? [])].includes(parentOrigin ?? "");

/** Tells the page around. A coupon goes only to an origin that the campaign allows. */
export function tellHost(message: FrameMessage, campaign?: Campaign): void {
  if (!framed) return;
  if (message.playoff !== "coupon") parent.postMessage(message, "*");
  else if (parentOrigin && campaign && mayShow(campaign)) parent.postMessage(message, parentOrigin);
}
