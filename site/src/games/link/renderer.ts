// Draws a link board. The renderer is always told the true state at once; effects only decorate it,
// so a tap never has to wait for one.

import type { BoardCanvas, Renderer } from "../kit/canvas.ts";
import type { Board } from "../kit/game.ts";
import { rounded } from "../kit/layers.ts";
import {
  between,
  bump,
  CELL,
  type Context,
  clamp,
  deepen,
  drawLayers,
  easeOut,
  INK,
  type Point,
  WHITE,
} from "../kit/paint.ts";
import { RING } from "./ring.ts";
import { type Match, type Shift, WALL } from "./rules.ts";
import { BACK, SPRITES, type Tiles } from "./tiles.ts";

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

export class LinkRenderer implements Renderer {
  readonly commonSprites = SPRITES;
  private readonly canvas: BoardCanvas;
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

  constructor(canvas: BoardCanvas, layout: Board, tiles: Tiles, accent: string) {
    this.canvas = canvas;
    this.tiles = tiles;
    this.accent = deepen(accent);
    this.rows = layout.rows;
    this.cols = layout.cols;
    this.shape = layout.cells;
    canvas.attach(this);
  }

  reveal(cells: readonly number[]): void {
    this.cells = cells;
    this.revealedAt = now();
    this.pops = [];
    this.selected = this.hinted = this.refused = this.shuffled = undefined;
    this.canvas.requestFrame();
  }

  select(index: number | undefined): void {
    this.selected = index === undefined ? undefined : { index, at: now() };
    this.canvas.requestFrame();
  }

  hint(pair: Pair | undefined): void {
    this.hinted = pair && { pair, at: now() };
    this.canvas.requestFrame();
  }

  refuse(pair: Pair): void {
    this.refused = { pair, at: now() };
    this.canvas.requestFrame();
  }

  match(pair: Pair, { state, path, shifts }: Match): void {
    this.pops.push({ pair, picture: this.cells?.[pair[0]] ?? 1, path, at: now() });
    if (shifts) this.shuffled = { shifts, at: now() };
    this.refused = undefined;
    this.cells = state.cells;
    this.canvas.requestFrame();
  }

  paintSprite(context: Context, sprite: number): void {
    this.tiles.paint(context, sprite);
  }

  draw(): void {
    const { canvas, selected, hinted, refused } = this;
    for (let index = 0; index < this.shape.length; index++) this.drawTile(index);

    if (hinted) {
      const pulse = Math.abs(bump(3 * canvas.motion(hinted.at, HINT_MS)));
      for (const index of hinted.pair) this.lift(index, 1.1 + 0.14 * pulse, drawHint);
    }
    if (selected) {
      const scale = 1.06 + 0.1 * bump(canvas.motion(selected.at, SELECT_MS));
      this.lift(selected.index, scale, (context) => drawFrame(context, this.accent));
    }
    if (refused && canvas.elapsed(refused.at, WRONG_MS) < 1) {
      for (const index of refused.pair) this.lift(index, 1.06, drawCross);
    }
    this.pops = this.pops.filter((pop) => canvas.elapsed(pop.at, POP_MS) < 1);
    for (const pop of this.pops) this.drawPop(pop);
  }

  /** Where a cell's tile is in this frame. */
  private position(index: number): Point {
    const { canvas, shuffled, refused } = this;
    let [x, y] = canvas.centre(index);
    if (shuffled) {
      const share = canvas.motion(shuffled.at, SHUFFLE_MS);
      const eased = share * share * (3 - 2 * share);
      const shift = share < 1 && shuffled.shifts.find(({ to }) => to === index);
      if (shift) [x, y] = between(canvas.centre(shift.from), [x, y], eased);
    }
    if (refused?.pair.includes(index)) {
      const share = canvas.motion(refused.at, WRONG_MS);
      x += 11 * bump(6 * share) * (1 - share);
    }
    return [x, y];
  }

  private drawTile(index: number): void {
    const { canvas } = this;
    const picture = this.cells?.[index] ?? 0;
    const [x, y] = this.position(index);
    // The tiles turn over in a wave, which is brief because the clock is already running.
    const turnMs = this.shape.length > MOST_FLIPS ? 1 : FLIP_MS;
    const delay = ((REVEAL_MS - turnMs) * (x + y)) / CELL / (this.rows + this.cols);
    const flip = this.cells ? canvas.motion(this.revealedAt + delay, turnMs) : 0;
    if ((this.cells ?? this.shape)[index] === WALL) canvas.drawSprite(WALL, [x, y]);
    else if (flip < 0.5 && (this.shape[index] ?? 0) > 0) canvas.drawSprite(BACK, [x, y], 1 - 2 * flip, 1);
    else if (flip > 0.5 && picture > 0) canvas.drawSprite(picture, [x, y], 2 * flip - 1, 1);
  }

  /** Draws a tile enlarged, over its neighbours. `draw` decorates it, about its centre. */
  private lift(index: number, scale: number, draw: (context: Context) => void): void {
    const { canvas } = this;
    const at = this.position(index);
    canvas.drawSprite(this.cells?.[index] ?? BACK, at, scale);
    canvas.drawShapes((context) => {
      context.transform(scale, 0, 0, scale, ...at);
      draw(context);
    });
  }

  private drawPop({ pair, picture, path, at }: Pop): void {
    const { canvas } = this;
    const share = canvas.elapsed(at, POP_MS);
    const inRing = (value: number, count: number) => clamp(value, -0.5 - RING / 2, count - 0.5 + RING / 2);
    const line = path.map(({ row, col }) => canvas.at(inRing(row, this.rows), inRing(col, this.cols)));
    canvas.drawShapes((context) => {
      context.globalAlpha = clamp((0.75 - share) * 4);
      drawLayers(context, [
        [WHITE, `M${line.join(" ")}`, 20],
        [this.accent, `M${line.join(" ")}`, 11],
      ]);
    });
    if (canvas.reducedMotion) return;

    const swell = clamp(share / 0.5);
    const burst = clamp((share - 0.2) / 0.8);
    for (const centre of pair.map((index) => canvas.centre(index))) {
      if (burst > 0) canvas.drawShapes((context) => drawSparks(context, centre, burst, this.tiles.colours(picture)));
      if (swell < 1) canvas.drawSprite(picture, centre, (1 + 0.6 * swell) * (1 - swell ** 3));
    }
  }
}

function drawFrame(context: Context, colour: string): void {
  drawLayers(context, [
    [WHITE, FRAME, 13],
    [colour, FRAME, 8],
  ]);
}

/** A hint's frame is dotted, so that no brand colour can make it look like the selection. */
function drawHint(context: Context): void {
  drawLayers(context, [[GOLD, FRAME, 13]]);
  context.setLineDash([1, 13.4]);
  drawLayers(context, [[INK, FRAME, 5]]);
}

function drawCross(context: Context): void {
  drawFrame(context, RED);
  drawLayers(context, [
    [RED, rounded(16, -54, 38, 38, 19)],
    [WHITE, "M28-42l14 14m0-14-14 14", 5],
  ]);
}

function drawSparks(context: Context, [x, y]: Point, share: number, colours: readonly string[]): void {
  for (let spark = 0; spark < SPARKS; spark++) {
    const angle = x + y + (spark * 2 * Math.PI) / SPARKS;
    const reach = easeOut(share) * (spark % 2 ? 90 : 66);
    context.beginPath();
    context.arc(x + reach * Math.cos(angle), y + reach * Math.sin(angle) + 18 * share ** 2, 13 * (1 - share), 0, 7);
    context.fillStyle = colours[spark % colours.length] ?? GOLD;
    context.fill();
  }
}
