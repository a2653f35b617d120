// Draws a link board. The view is always told the true state at once; effects only decorate it,
// so a tap never has to wait for one.

import { WALL } from "../kit/game.ts";
import { rounded } from "../kit/layers.ts";
import type { Look } from "../kit/orders.ts";
import {
  between,
  bump,
  CELL,
  clamp,
  deepen,
  drawLayers,
  easeOut,
  INK,
  type Pen,
  type Point,
  WHITE,
} from "../kit/paint.ts";
import type { Surface } from "../kit/surface.ts";
import { RING } from "./ring.ts";
import type { Match, Shift } from "./rules.ts";
import { BACK, SPRITES, Tiles } from "./tiles.ts";

export type Pair = readonly [a: number, b: number];

interface Pop {
  readonly pair: Pair;
  readonly picture: number;
  readonly path: Match["path"];
  readonly at: number;
}

const REVEAL_MS = 260;
const FLIP_MS = 180;
/** More tiles than this cannot all turn within a frame, so they only change face as the wave passes. */
const MOST_FLIPS = 100;
const POP_MS = 520;
const SELECT_MS = 160;
const WRONG_MS = 360;
const SHUFFLE_MS = 520;
const HINT_MS = 1500;
const SPARKS = 9;
const RED = "#e0243a";
const GOLD = "#ffcb1f";
const FRAME = rounded(-47, -47, 94, 94, 18);

const now = () => performance.now();

export class View {
  private readonly surface: Surface;
  private readonly tiles: Tiles;
  private readonly accent: string;
  private readonly rows: number;
  private readonly cols: number;
  private readonly shape: readonly number[];
  private cells?: readonly number[];
  private revealedAt = 0;
  private pops: Pop[] = [];
  private selected?: { index: number; at: number };
  private hinted?: { pair: Pair; at: number };
  private refused?: { pair: Pair; at: number };
  private shuffled?: { shifts: readonly Shift[]; at: number };

  constructor(surface: Surface, look: Look) {
    const { accent, layout } = look;
    this.surface = surface;
    this.tiles = new Tiles(look);
    this.accent = deepen(accent);
    this.rows = layout.rows;
    this.cols = layout.cols;
    this.shape = layout.cells;
  }

  reveal(cells: readonly number[]): void {
    this.cells = cells;
    this.revealedAt = now();
    this.pops = [];
    this.selected = this.hinted = this.refused = this.shuffled = undefined;
  }

  select(index: number | undefined): void {
    this.selected = index === undefined ? undefined : { index, at: now() };
  }

  hint(pair: Pair | undefined): void {
    this.hinted = pair && { pair, at: now() };
  }

  refuse(pair: Pair): void {
    this.refused = { pair, at: now() };
  }

  match(pair: Pair, { state, path, shifts }: Match): void {
    this.pops.push({ pair, picture: this.cells?.[pair[0]] ?? 1, path, at: now() });
    if (shifts) this.shuffled = { shifts, at: now() };
    this.refused = undefined;
    this.cells = state.cells;
  }

  paint(pen: Pen, sprite: number): void {
    this.tiles.paint(pen, sprite);
  }

  draw(): void {
    const { surface, cells, selected, hinted, refused } = this;
    for (let index = 0; index < this.shape.length; index++) this.drawTile(index);
    if (!cells) surface.sprites.prepare(SPRITES);

    if (hinted) {
      const pulse = Math.abs(bump(3 * surface.motion(hinted.at, HINT_MS)));
      for (const index of hinted.pair) this.lift(index, 1.1 + 0.14 * pulse, sketchHint);
    }
    if (selected) {
      const scale = 1.06 + 0.1 * bump(surface.motion(selected.at, SELECT_MS));
      this.lift(selected.index, scale, (pen) => sketchFrame(pen, this.accent));
    }
    if (refused && surface.elapsed(refused.at, WRONG_MS) < 1) {
      for (const index of refused.pair) this.lift(index, 1.06, sketchCross);
    }
    this.pops = this.pops.filter((pop) => surface.elapsed(pop.at, POP_MS) < 1);
    for (const pop of this.pops) this.drawPop(pop);
  }

  /** Where a cell's tile is in this frame. */
  private position(index: number): Point {
    const { surface, shuffled, refused } = this;
    let [x, y] = surface.centre(index);
    if (shuffled) {
      const share = surface.motion(shuffled.at, SHUFFLE_MS);
      const eased = share * share * (3 - 2 * share);
      const shift = share < 1 && shuffled.shifts.find(({ to }) => to === index);
      if (shift) [x, y] = between(surface.centre(shift.from), [x, y], eased);
    }
    if (refused?.pair.includes(index)) {
      const share = surface.motion(refused.at, WRONG_MS);
      x += 11 * bump(6 * share) * (1 - share);
    }
    return [x, y];
  }

  private drawTile(index: number): void {
    const { surface } = this;
    const picture = this.cells?.[index] ?? 0;
    const [x, y] = this.position(index);
    // The tiles turn over in a wave, which is brief because the clock is already running.
    const turnMs = this.shape.length > MOST_FLIPS ? 1 : FLIP_MS;
    const delay = ((REVEAL_MS - turnMs) * (x + y)) / CELL / (this.rows + this.cols);
    const flip = this.cells ? surface.motion(this.revealedAt + delay, turnMs) : 0;
    if ((this.cells ?? this.shape)[index] === WALL) surface.stamp(WALL, [x, y]);
    else if (flip < 0.5 && (this.shape[index] ?? 0) > 0) surface.stamp(BACK, [x, y], 1 - 2 * flip, 1);
    else if (flip > 0.5 && picture > 0) surface.stamp(picture, [x, y], 2 * flip - 1, 1);
  }

  /** Draws a tile enlarged, over its neighbours. `sketch` decorates it, about its centre. */
  private lift(index: number, scale: number, sketch: (pen: Pen) => void): void {
    const { surface } = this;
    const at = this.position(index);
    surface.stamp(this.cells?.[index] ?? BACK, at, scale);
    surface.trace([at], 57 * scale, (pen) => {
      pen.transform(scale, 0, 0, scale, ...at);
      sketch(pen);
    });
  }

  private drawPop({ pair, picture, path, at }: Pop): void {
    const { surface } = this;
    const share = surface.elapsed(at, POP_MS);
    const inRing = (value: number, count: number) => clamp(value, -0.5 - RING / 2, count - 0.5 + RING / 2);
    const line = path.map(({ row, col }) => surface.at(inRing(row, this.rows), inRing(col, this.cols)));
    surface.trace(line, 11, (pen) => {
      pen.globalAlpha = clamp((0.75 - share) * 4);
      drawLayers(pen, [
        [WHITE, `M${line.join(" ")}`, 20],
        [this.accent, `M${line.join(" ")}`, 11],
      ]);
    });
    if (surface.calm) return;

    const swell = clamp(share / 0.5);
    const burst = clamp((share - 0.2) / 0.8);
    for (const centre of pair.map((index) => surface.centre(index))) {
      if (burst > 0)
        surface.trace([centre], 110, (pen) => sketchSparks(pen, centre, burst, this.tiles.colours(picture)));
      if (swell < 1) surface.stamp(picture, centre, (1 + 0.6 * swell) * (1 - swell ** 3));
    }
  }
}

function sketchFrame(pen: Pen, colour: string): void {
  drawLayers(pen, [
    [WHITE, FRAME, 13],
    [colour, FRAME, 8],
  ]);
}

/** A hint's frame is dotted, so that no brand colour can make it look like the selection. */
function sketchHint(pen: Pen): void {
  drawLayers(pen, [[GOLD, FRAME, 13]]);
  pen.setLineDash([1, 13.4]);
  drawLayers(pen, [[INK, FRAME, 5]]);
}

function sketchCross(pen: Pen): void {
  sketchFrame(pen, RED);
  drawLayers(pen, [
    [RED, rounded(16, -54, 38, 38, 19)],
    [WHITE, "M28-42l14 14m0-14-14 14", 5],
  ]);
}

function sketchSparks(pen: Pen, [x, y]: Point, share: number, colours: readonly string[]): void {
  for (let spark = 0; spark < SPARKS; spark++) {
    const angle = x + y + (spark * 2 * Math.PI) / SPARKS;
    const reach = easeOut(share) * (spark % 2 ? 90 : 66);
    pen.beginPath();
    pen.arc(x + reach * Math.cos(angle), y + reach * Math.sin(angle) + 18 * share ** 2, 13 * (1 - share), 0, 7);
    pen.fillStyle = colours[spark % colours.length] ?? GOLD;
    pen.fill();
  }
}
