// The built-in pictures, on a 100 × 100 grid. No two share a silhouette, so colour is never the only clue,
// and the first ten, which the smallest boards use, also differ most in colour. en.json names them, in this order.

import { type Context, drawLayers, INK, type Layer } from "../kit/paint.ts";

export interface Art {
  /** The tile's own pale colour. */
  readonly tint: string;
  /** Back to front. */
  readonly layers: readonly Layer[];
}

const oval = (x: number, y: number, rx: number, ry = rx) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;

/** Discs of one radius at x, y, x, y… */
const dots = (r: number, ...at: number[]) => at.map((x, i) => (i % 2 ? "" : oval(x, at[i + 1] ?? 0, r))).join("");

const art = (tint: string, ...layers: Layer[]): Art => ({ tint, layers });

export const ARTS: readonly Art[] = [
  // apple
  art(
    "#ffe4e0",
    ["#85512b", "M50 32q0-13-7-20", 5],
    ["#58bd48", "M53 22q2-17 24-14-4 18-24 14z"],
    ["#d42634", "M50 30C28 16 8 33 12 57s22 41 38 33c16 8 34-9 38-33S72 16 50 30z"],
    ["#f5424b", "M50 30C28 16 8 33 12 57c3 17 14 26 28 25C72 80 84 44 72 27q-10-4-22 3z"],
    ["#ffc2c2", "M24 52q0-12 10-14", 6],
  ),
  // star
  art(
    "#fff6cf",
    ["#ffcb1f", "M50 7l14 27 30 5-21 22 4 30-27-14-27 14 4-30L6 39l30-5z"],
    ["#ffe680", "M50 7L36 34 6 39l33 3z"],
    [INK, dots(3.5, 40, 51, 60, 51)],
    [INK, "M44 60q6 6 12 0", 3],
  ),
  // fish
  art(
    "#dcecff",
    ["#1c5fd6", "M66 50l28-22q-7 22 0 44zM32 30q12-20 30-13l-3 19zM40 68q6 16 20 14l-3-17z"],
    ["#3690ff", "M5 50c14-32 52-32 72 0-20 32-58 32-72 0z"],
    ["#b5dcff", "M41 35q8 15 0 30M54 38q6 12 0 24", 4.5],
    ["#fff", dots(7, 24, 46)],
    [INK, dots(3.5, 23, 46)],
  ),
  // clover
  art(
    "#def7d9",
    ["#1b8540", "M50 50q-2 30 10 43", 5],
    [
      "#2fb44f",
      "M48 44C16 50 2 30 16 22q5-2 9 0-2-4 0-9C34-1 54 12 48 44zM52 48c32-6 46 14 32 22q-5 2-9 0 2 4 0 9C66 93 46 80 52 48z",
    ],
    [
      "#62d460",
      "M52 44C46 12 66-1 75 13q2 5 0 9 4-2 9 0c14 8 0 28-32 22zM48 48c6 32-14 45-23 31q-2-5 0-9-4 2-9 0C2 62 16 42 48 48z",
    ],
    ["#d4f7c0", "M36 32l28 28m0-28L36 60", 2.5],
  ),
  // grapes
  art(
    "#eee1ff",
    ["#85512b", "M50 28q0-12-8-19", 5],
    ["#58bd48", "M53 21Q59 2 80 11 71 27 53 21z"],
    ["#6d2fc4", dots(13, 50, 81, 26, 39, 74, 39, 50, 37)],
    ["#9b5cf0", dots(13, 37, 60, 63, 60)],
    ["#dcc4ff", dots(3.5, 22, 35, 46, 33, 70, 35, 33, 56, 59, 56, 47, 80)],
  ),
  // carrot
  art(
    "#ffe9d2",
    ["#3fb24a", "M62 36C50 20 58 6 66 6q7 6 4 18 12-16 22-14 0 12-14 20 14-2 17 6-6 12-33 0z"],
    ["#ff861c", "M8 92c2-16 20-50 34-60 18-10 38 10 27 27C58 73 24 90 8 92z"],
    ["#c95508", "M35 46l9 8m6 15-7-6m-19 4 6 5", 3.5],
  ),
  // panda
  art(
    "#e9ebf0",
    [INK, dots(13, 22, 26, 78, 26)],
    ["#fff", oval(50, 56, 40, 34)],
    [INK, `M22 60c0-16 18-22 21-10S24 74 22 60zM78 60c0-16-18-22-21-10s19 24 21 10z${oval(50, 67, 6, 4)}`],
    ["#fff", dots(3, 35, 53, 65, 53)],
    [INK, "M42 76q4 4 8-1 4 5 8 1", 2.5],
  ),
  // flower
  art(
    "#ffe2f1",
    ["#ff7ab8", dots(18, 50, 25, 76, 44, 66, 74, 34, 74, 24, 44, 50, 52)],
    ["#ffc4e0", "M50 52V24m0 28 27-9M50 52l16 23M50 52 34 75m16-23-27-9", 5],
    ["#ffdb3d", dots(13, 50, 52)],
  ),
  // umbrella
  art(
    "#d3f6f1",
    ["#85512b", "M50 8v74c0 13-18 13-18 1", 5],
    ["#0aa79b", "M6 56C6 0 94 0 94 56q-14-12-28 0-16-12-32 0-14-12-28 0z"],
    ["#7debd9", "M34 56q0-30 16-42 16 12 16 42-16-12-32 0z"],
  ),
  // mushroom
  art(
    "#f3e7d8",
    ["#fff3dc", "M38 52h24l6 30c0 13-36 13-36 0z"],
    ["#a2602f", "M7 50C10-2 90-2 93 50c0 16-86 16-86 0z"],
    ["#ffe9c4", dots(7.5, 29, 41, 53, 26) + dots(6, 73, 43, 51, 49)],
  ),
  // moon
  art(
    "#e0e2ff",
    ["#5458dd", "M48 9a42 42 0 1 0 42 54C56 80 26 42 48 9z"],
    ["#a9adff", dots(5, 24, 54) + dots(3.5, 42, 77, 25, 36)],
    ["#ffdb3d", "M73 16l5 11 11 5-11 5-5 11-5-11-11-5 11-5z"],
  ),
  // watermelon
  art(
    "#e6f8dc",
    ["#249c46", "M50 8l43 66q-43 36-86 0z"],
    ["#eaffd6", "M50 8l38 59q-38 31-76 0z"],
    ["#ff5468", "M50 8l35 54q-35 28-70 0z"],
    [INK, "M50 34v4M39 50l-1 4m23-4 1 4m-12 6v4", 5],
  ),
  // diamond
  art(
    "#d9f6ff",
    ["#19b3e6", "M26 16h48l20 25-44 49L6 41z"],
    ["#72e0ff", "M31 41h38L50 90zM26 16l5 25H6zm48 0 20 25H69z"],
    ["#e0faff", "M50 16l19 25H31z"],
  ),
  // banana
  art(
    "#f8fad2",
    ["#85512b", "M72 22l-2-12M12 73H8", 7],
    ["#f0b50e", "M76 20c28 40-10 92-66 58v-9c36 2 62-14 57-47z"],
    ["#ffe552", "M72 21C88 60 50 86 10 73v-4c36 2 62-14 57-47z"],
  ),
  // rocket
  art(
    "#e2e9f7",
    ["#ffab1f", "M28 60Q10 68 9 91q23-1 31-19z"],
    ["#ec3b48", "M44 32Q20 30 10 52l20 3 15 15 3 20q22-10 20-34z"],
    ["#f8faff", "M26 58C40 22 64 8 91 9c1 27-13 51-49 65z"],
    ["#ec3b48", "M68 12q11-4 23-3 1 12-3 23-14-6-20-20z"],
    ["#2d7ff0", dots(9, 59, 41)],
  ),
  // ice cream
  art(
    "#fdeedd",
    ["#e8a657", "M28 50h44L50 95z"],
    ["#b5722c", "M38 60l18 18m6-18L44 78", 2.5],
    ["#8cebc0", `${dots(23, 50, 33)}${dots(9, 30, 48, 43, 51, 57, 51, 70, 48)}`],
    ["#6b4226", dots(2.5, 40, 30, 58, 34, 48, 44, 66, 46, 32, 46)],
    ["#ec3b48", dots(6, 52, 11)],
  ),
  // heart
  art("#ffe0ea", ["#e6197a", "M50 89C-18 46 18-8 50 28 82-8 118 46 50 89z"], ["#ffb0d4", "M21 41q0-12 11-12", 6]),
  // frog
  art(
    "#eefad0",
    ["#8fd12e", oval(50, 60, 44, 28) + dots(16, 28, 30, 72, 30)],
    ["#fff", dots(10, 28, 30, 72, 30)],
    [INK, dots(5, 29, 31, 71, 31)],
    ["#ff9f9f", dots(6, 18, 61, 82, 61)],
    [INK, "M31 62q19 19 38 0", 3.5],
  ),
  // lantern
  art(
    "#ffe8d6",
    ["#ffc21f", "M50 6v10m0 60v18m-7-1 2-14m12 14-2-14", 3.5],
    ["#ffc21f", "M35 14h30v64H35z"],
    ["#e82c26", oval(50, 46, 39, 26)],
    ["#ffc76b", "M42 22Q12 46 42 70m16-48q30 24 0 48m-8-48v48", 2.5],
  ),
  // cloud
  art(
    "#d8ebfb",
    ["#3690ff", "M32 77l-4 11m24-11-4 11m24-11-4 11", 6],
    ["#fff", `${dots(16, 22, 48, 78, 48)}${dots(22, 46, 33)}${dots(14, 67, 35)}M22 44v20h56V44z`],
    ["#bcdcf7", "M20 56h58", 6],
  ),
  // cat
  art(
    "#f0e9f3",
    ["#8d92a8", "M14 46V11l26 17h20l26-17v35c14 56-86 56-72 0z"],
    ["#ffb3c7", "M21 23l13 8-13 10zm58 0-13 8 13 10zM44 63h12l-6 7z"],
    ["#eaff7a", dots(8, 33, 53, 67, 53)],
    [INK, "M33 50v6m34-6v6", 4.5],
    ["#fff", "M28 68H15m15 6-9 4m51-10h13m-15 6 9 4", 2.5],
  ),
  // boat
  art(
    "#d6f3fa",
    ["#fff", "M55 7q28 22 33 53H55z"],
    ["#ff7a45", "M46 20v40H15z"],
    ["#214a9e", "M7 69h86Q88 85 76 91H24Q12 85 7 69z"],
    ["#fff", dots(3, 35, 79, 50, 79, 65, 79)],
  ),
  // butterfly
  art(
    "#fae3ff",
    ["#ff9a2e", "M50 52C10 44 8 90 30 88q14-2 20-22 6 20 20 22c22 2 20-44-20-36z"],
    ["#c943e0", "M50 48C30 4 2 12 7 36s25 22 43 18c18 4 38 6 43-18S70 4 50 48z"],
    ["#fff", dots(6.5, 24, 36, 76, 36) + dots(4, 31, 73, 69, 73)],
    [INK, `${oval(50, 55, 5, 24)}M49 36L39 13h2l9 19 9-19h2L51 36z`],
  ),
  // key
  art(
    "#f9efcd",
    ["#dea516", `${oval(32, 32, 18)}M46 46l39 39M68 68 57 79m22 0L68 90`, 11],
    ["#ffe98f", "M15 27q3-10 13-12", 3],
  ),
  // teacup
  art(
    "#e4f0ee",
    ["#fff", "M30 28q-6-6 0-11t0-9m18 20q-6-6 0-11t0-9", 3],
    ["#2456c9", "M74 48c24-6 20 24-6 22M14 88h60", 6],
    ["#fff", "M9 39h68c0 30-10 44-24 46H33C19 83 9 69 9 39z"],
    ["#2456c9", `M10 47h66l-1 8H11z${dots(4, 30, 66, 43, 69, 56, 66)}`],
  ),
  // tree
  art(
    "#dcf1e2",
    ["#85512b", "M43 76h14v17H43z"],
    ["#0f6e48", "M50 28l39 51H11z"],
    ["#178a58", "M50 16l31 41q-31 9-62 0z"],
    ["#2bab6c", "M50 6l22 29q-22 7-44 0z"],
  ),
];

/** Draws a picture on the 100 × 100 grid, as a sticker: one ink line round all its layers. */
export function drawArt(context: Context, { layers }: Art): void {
  const outline = layers.map(([, path, width = 0]): Layer => [INK, path, width + 6]);
  drawLayers(context, [...outline, ...layers]);
}
