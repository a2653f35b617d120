// Small helpers for drawing. Boards are drawn in units of which a cell is CELL wide.

import { channels, mix } from "../common/colour.ts";

export type Pen = CanvasRenderingContext2D;
export type Point = readonly [x: number, y: number];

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

/** Begins a path round a rectangle with rounded corners. The baseline browsers have no roundRect. */
export function rounded(pen: Pen, x: number, y: number, width: number, height: number, radius: number): void {
  pen.beginPath();
  pen.moveTo(x + radius, y);
  pen.arcTo(x + width, y, x + width, y + height, radius);
  pen.arcTo(x + width, y + height, x, y + height, radius);
  pen.arcTo(x, y + height, x, y, radius);
  pen.arcTo(x, y, x + width, y, radius);
  pen.closePath();
}

export function fill(pen: Pen, colour: string): void {
  pen.fillStyle = colour;
  pen.fill();
}

export function stroke(pen: Pen, colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.lineCap = "round";
  pen.lineJoin = "round";
  pen.stroke();
}

/** A blank tile with a thick lower edge. Its face is 92 × 87 at (4, 3), and is left as the current path. */
export function slab(pen: Pen, face: string, edge: string): void {
  rounded(pen, 3, 2, 94, 95, 18);
  fill(pen, edge);
  rounded(pen, 4, 3, 92, 87, 17);
  fill(pen, face);
}

/** A face-down tile. */
export function back(pen: Pen, accent: string): void {
  slab(pen, accent, mix(accent, INK, 0.35));
  rounded(pen, 14, 13, 72, 67, 10);
  stroke(pen, mix(accent, WHITE, 0.25), 2.5);
  pen.fillStyle = mix(accent, WHITE, 0.7);
  pen.fill(new Path2D("M50 28q3 16 19 19-16 3-19 19-3-16-19-19 16-3 19-19z"));
}
