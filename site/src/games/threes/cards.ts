import { back, slab } from "../kit/layers.ts";
import { CELL, type Context, drawLayers, INK, WHITE } from "../kit/paint.ts";

/** Sprites are numbered by the card's value; this is the face-down one. */
export const BACK = -1;
/** Added to a value for the board's highest card, which stands out. */
export const HIGHEST = 0.5;

/** Face, edge and numeral. The same colours are in threes.css, for the next card and the lesson. */
function colours(value: number, highest: boolean): [string, string, string] {
  if (value === 1) return ["#1a72d6", "#1556a3", WHITE];
  if (value === 2) return ["#dc2a4c", "#a31c38", WHITE];
  return [WHITE, "#f5b83d", highest ? "#d92448" : INK];
}

export function paintCard(context: Context, sprite: number, accent: string): void {
  if (sprite === BACK) drawLayers(context, back(accent));
  else paintFace(context, Math.floor(sprite), sprite % 1 === HIGHEST);
}

function paintFace(context: Context, value: number, highest: boolean): void {
  const [face, edge, numeral] = colours(value, highest);
  const text = `${value}`;
  const size = Math.min(48, 122 / text.length);
  drawLayers(context, slab(face, edge));
  context.fillStyle = numeral;
  context.font = `800 ${size}px ui-rounded, system-ui, sans-serif`;
  context.textAlign = "center";
  context.fillText(text, CELL / 2, (value < 3 ? 47 : 38) + size * 0.36, 80);
  if (value >= 3) paintSmile(context, Math.log2(value / 3));
}

/** A white card's smile widens as its value doubles. */
function paintSmile(context: Context, rank: number): void {
  const half = Math.min(11, 4 + rank);
  const open = rank >= 3;
  const mouth = `M${50 - half} 74Q50 ${78 + 1.3 * half} ${50 + half} 74${open ? "z" : ""}`;
  if (open) drawLayers(context, [["#ff8fa3", mouth]]);
  drawLayers(context, [
    [INK, mouth, 2.2],
    [INK, `M${41 - half} 71h.1M${59 + half} 71h.1`, 5.4],
  ]);
}
