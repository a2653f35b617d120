// Starts the painter: in a worker, where drawing cannot delay a tap, or else on the page.

import type { Look, Order, Photo, Port } from "./orders.ts";
import serve from "./painter.worker.ts";

export type Send = (order: Order) => void;

/** A worker that takes longer than this to start is not waited for. */
const PATIENCE_MS = 2000;
/** No tile shows a picture larger than this, in pixels, and a worker is sent every pixel. */
const LARGEST_PHOTO = 400;

/**
 * Only Chromium's own browsers are trusted with a worker's canvas. Some Android web views and versions of Safari offer
 * one, and then show nothing and report no error.
 */
const trusted = () => "userAgentData" in navigator && !navigator.userAgent.includes("; wv)");

async function portable(photo: Photo): Promise<ImageBitmap | undefined> {
  if (!photo) return undefined;
  const scale = Math.min(1, LARGEST_PHOTO / Math.max(photo.width, photo.height));
  const [resizeWidth, resizeHeight] = [photo.width, photo.height].map((length) => Math.ceil(length * scale));
  return createImageBitmap(photo, { resizeWidth, resizeHeight, resizeQuality: "high" });
}

/** Fails where a page's policy forbids the worker, or a picture from another origin may not be copied. */
async function inWorker(canvas: HTMLCanvasElement, look: Look, onWarm: () => void): Promise<Send> {
  const address = URL.createObjectURL(new Blob([`(${serve})(self)`], { type: "text/javascript" }));
  const worker = new Worker(address);
  const started = new Promise((resolve, reject) => {
    worker.onmessage = resolve;
    worker.onerror = reject;
    setTimeout(reject, PATIENCE_MS);
  });
  try {
    const [photos] = await Promise.all([Promise.all(look.photos.map(portable)), started]);
    const offscreen = canvas.transferControlToOffscreen();
    const order: Order = { to: "open", canvas: offscreen, look: { ...look, photos } };
    worker.postMessage(order, [offscreen]);
  } catch (error) {
    worker.terminate();
    throw error;
  } finally {
    URL.revokeObjectURL(address);
  }
  worker.onmessage = onWarm;
  return (order) => (order.to === "stop" ? worker.terminate() : worker.postMessage(order));
}

function onPage(canvas: HTMLCanvasElement, look: Look, onWarm: () => void): Send {
  const port: Port = { postMessage() {} };
  serve(port);
  port.postMessage = onWarm;
  port.onmessage?.({ data: { to: "open", canvas, look } });
  return (data) => port.onmessage?.({ data });
}

/** `newCanvas` gives a canvas in the place of the last, since one that was meant for a worker cannot be taken back. */
export async function startPainter(newCanvas: () => HTMLCanvasElement, look: Look, onWarm: () => void): Promise<Send> {
  const send = trusted() && (await inWorker(newCanvas(), look, onWarm).catch(() => undefined));
  return send || onPage(newCanvas(), look, onWarm);
}
