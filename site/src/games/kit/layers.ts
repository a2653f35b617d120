// Pictures as lists of paths. A cell is 100 units wide.

import { mix } from "../../ui/colour.ts";
import { INK, type Layer, WHITE } from "./paint.ts";

/** A rectangle with rounded corners. The baseline browsers have no roundRect. */
export function rounded(x: number, y: number, width: number, height: number, radius: number): string {
  const corner = (right: number, down: number) => `a${radius} ${radius} 0 0 1 ${right * radius} ${down * radius}`;
  const [across, down] = [width - 2 * radius, height - 2 * radius];
  const upper = `M${x + radius} ${y}h${across}${corner(1, 1)}v${down}`;
  return `${upper}${corner(-1, 1)}h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}z`;
}

export const FACE = rounded(4, 3, 92, 87, 17);

/** A blank tile with a thick lower edge. */
export const slab = (face: string, edge: string): Layer[] => [
  [edge, rounded(3, 2, 94, 95, 18)],
  [face, FACE],
];

/** A face-down tile. */
export const back = (accent: string): Layer[] => [
  ...slab(accent, mix(accent, INK, 0.35)),
  [mix(accent, WHITE, 0.25), rounded(14, 13, 72, 67, 10), 2.5],
  [mix(accent, WHITE, 0.7), "M50 28q3 16 19 19-16 3-19 19-3-16-19-19 16-3 19-19z"],
];
