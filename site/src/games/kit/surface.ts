import { type Area, type Mark, repair } from "./damage.ts";
import { shownAt } from "./fit.ts";
import type { Frame, View } from "./orders.ts";
import { type Canvas, CELL, clamp, type Pen, type Point } from "./paint.ts";
import { Sprites } from "./sprites.ts";

/** Chromium makes a canvas's buffers one by one, in the first frames that change it, and each is slow. */
const BUFFERS = 4;

/** A canvas at the screen's own resolution, with a frame loop that runs only while something moves. */
export class Surface {
  private readonly pen: Pen;
  private readonly canvas: Canvas;
  readonly sprites: Sprites;
  private readonly cols: number;
  private readonly view: () => View;
  private frame: Frame = { width: 1, height: 1, origin: [0, 0], cell: 1, turned: false };
  /** What the canvas shows. */
  private marks: Mark[] = [];
  private request = 0;
  private time = 0;
  /** The player has asked to be spared movement. */
  calm = false;

  constructor(canvas: Canvas, cols: number, view: () => View) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d") as Pen;
    this.cols = cols;
    this.view = view;
    this.sprites = new Sprites(
      (pen, sprite) => view().paint(pen, sprite),
      () => this.wake(),
    );
    // A phone that is short of memory may empty every canvas of a page in the background.
    canvas.addEventListener("contextrestored", () => {
      this.sprites.clear();
      this.resize(this.frame);
    });
  }

  resize(frame: Frame): void {
    this.frame = frame;
    this.sprites.size = frame.cell;
    this.marks = [];
    this.canvas.width = frame.width;
    this.canvas.height = frame.height;
    this.wake();
  }

  /** Does the slow work of a new or resized canvas: makes its buffers, and paints the sprites that wait. */
  async warm(): Promise<void> {
    for (let frames = 0; frames < BUFFERS || this.sprites.busy; frames++) {
      // No tile reaches into the corner.
      this.pen.clearRect(0, 0, 1, 1);
      await new Promise(requestAnimationFrame);
    }
  }

  /** Asks for a frame. */
  wake(): void {
    this.request ||= requestAnimationFrame(() => this.render());
  }

  stop(): void {
    cancelAnimationFrame(this.request);
    this.request = -1;
    this.sprites.clear();
  }

  /** The centre of the cell at a row and column, which may be fractions or lie off the board. */
  at(row: number, col: number): Point {
    const [x, y] = shownAt(this.frame, row, col);
    return [(x + 0.5) * CELL, (y + 0.5) * CELL];
  }

  centre(index: number): Point {
    return this.at(Math.floor(index / this.cols), index % this.cols);
  }

  /** How far, from 0 to 1, this frame is through a span of time. Frames keep coming until the span ends. */
  elapsed(since: number, duration: number): number {
    const share = clamp((this.time - since) / duration);
    if (share < 1) this.wake();
    return share;
  }

  /** As `elapsed`, for a movement: one that the player has asked to be spared is over at once. */
  motion(since: number, duration: number): number {
    return this.calm ? 1 : this.elapsed(since, duration);
  }

  /** Draws a sprite centred on a point. On whole pixels it stays sharp, and is a plain copy where there is no GPU. */
  stamp(sprite: number, at: Point, scaleX = 1, scaleY = scaleX): void {
    const { size } = this.sprites;
    const width = Math.round(size * scaleX);
    const height = Math.round(size * scaleY);
    const x = Math.round(this.frame.origin[0] + (at[0] * size) / CELL - width / 2);
    const y = Math.round(this.frame.origin[1] + (at[1] * size) / CELL - height / 2);
    this.marks.push({ image: this.sprites.get(sprite), x, y, width, height });
  }

  /** Lets `sketch` draw anything that stays within `reach` of a point, or of the level and upright lines through some. */
  trace(points: readonly Point[], reach: number, sketch: (pen: Pen) => void): void {
    const { pen } = this;
    const scale = this.sprites.size / CELL;
    const span = (length: number) => Math.ceil((Math.abs(length) + 2 * reach) * scale) + 1;
    const areas = points.map(([x, y], index): Area => {
      const [nextX, nextY] = points[index + 1] ?? [x, y];
      return {
        x: Math.floor(this.frame.origin[0] + (Math.min(x, nextX) - reach) * scale),
        y: Math.floor(this.frame.origin[1] + (Math.min(y, nextY) - reach) * scale),
        width: span(nextX - x),
        height: span(nextY - y),
      };
    });
    const draw = () => {
      pen.save();
      pen.setTransform(scale, 0, 0, scale, ...this.frame.origin);
      sketch(pen);
      pen.restore();
    };
    this.marks.push({ areas, draw });
  }

  private render(): void {
    const before = this.marks;
    this.marks = [];
    this.request = 0;
    this.time = performance.now();
    this.view().draw();
    repair(this.pen, before, this.marks);
  }
}
