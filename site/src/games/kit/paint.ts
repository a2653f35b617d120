// Small helpers for drawing. Boards are drawn in units of which a cell is CELL wide.

import { channels, mix } from "../../ui/colour.ts";

export type Context = CanvasRenderingContext2D;
export type Point = readonly [x: number, y: number];
/** A colour and an SVG path: filled, or with a width, stroked with round ends. */
export type Layer = readonly [colour: string, path: string, width?: number];

export const CELL = 100;
export const INK = "#35284a";
export const WHITE = "#ffffff";

/** The colour, darkened if need be until it stands out against a pale tile. */
export function deepen(colour: string): string {
  const [red = 0, green = 0, blue = 0] = channels(colour);
  return 0.21 * red ** 2 + 0.72 * green ** 2 + 0.07 * blue ** 2 > 135 ** 2 ? deepen(mix(colour, INK, 0.12)) : colour;
}

export const lerp = (from: number, to: number, share: number) => from + (to - from) * share;
export const between = (from: Point, to: Point, share: number): Point => [
  lerp(from[0], to[0], share),
  lerp(from[1], to[1], share),
];
export const clamp = (value: number, least = 0, most = 1) => Math.min(most, Math.max(least, value));
export const easeOut = (share: number) => 1 - (1 - share) ** 3;
/** Rises from 0 to 1 and falls back. */
export const bump = (share: number) => Math.sin(Math.PI * share);

/** Draws layers, back to front. */
export function drawLayers(context: Context, layers: readonly Layer[]): void {
  context.lineCap = context.lineJoin = "round";
  for (const [colour, path, width] of layers) {
    context.fillStyle = context.strokeStyle = colour;
    if (width) {
      context.lineWidth = width;
      context.stroke(new Path2D(path));
    } else context.fill(new Path2D(path));
  }
}
