import { h } from "../common/dom.ts";
import { type Area, type Mark, repair } from "./damage.ts";
import { place } from "./dom.ts";
import type { Fit } from "./fit.ts";
import { CELL, clamp, type Pen, type Point } from "./paint.ts";
import { Sprites } from "./sprites.ts";

/** How far, in cells, lines and sparks may reach beyond the board. */
const SPILL = 0.5;
/** Chromium makes a canvas's buffers one by one, in the first frames that change it, and each is slow. */
const BUFFERS = 4;

/** A canvas at the screen's own resolution, with a frame loop that runs only while something moves. */
export class Surface {
  private readonly pen: Pen;
  private readonly canvas: HTMLCanvasElement;
  readonly sprites: Sprites;
  private readonly reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  private readonly draw: () => void;
  private origin: Point = [0, 0];
  /** What the canvas shows. */
  private marks: Mark[] = [];
  private frame = 0;
  private time = 0;
  /** The player has asked to be spared movement. */
  calm = false;

  /** `draw` draws a whole frame; `paint` draws the sprite of a given number within one cell. */
  constructor(parent: Element, draw: () => void, paint: (pen: Pen, sprite: number) => void) {
    this.canvas = parent.appendChild(h("canvas", { "aria-hidden": "true" }) as HTMLCanvasElement);
    this.pen = this.canvas.getContext("2d") as Pen;
    this.draw = draw;
    this.sprites = new Sprites(paint, () => this.wake());
  }

  /** Covers the board and a little round it, within the host: every pixel more makes each frame slower. */
  resize(width: number, height: number, ratio: number, { cell, left, top, across, down }: Fit): void {
    const pixels = (length: number) => Math.round(length * ratio);
    const spill = (start: number, end: number, limit: number) => pixels(Math.min(SPILL * cell, start, limit - end));
    const x = spill(left, left + across * cell, width);
    const y = spill(top, top + down * cell, height);
    this.sprites.size = Math.max(1, pixels(cell));
    this.origin = [x, y];
    this.marks = [];
    this.canvas.width = Math.max(1, across * this.sprites.size + 2 * x);
    this.canvas.height = Math.max(1, down * this.sprites.size + 2 * y);
    place(this.canvas, left - x / ratio, top - y / ratio, this.canvas.width / ratio, this.canvas.height / ratio);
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
    this.frame ||= requestAnimationFrame(() => this.render());
  }

  /** Paints every sprite afresh. */
  refresh(): void {
    this.sprites.clear();
    this.wake();
  }

  stop(): void {
    cancelAnimationFrame(this.frame);
    this.frame = -1;
    this.sprites.clear();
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
    const x = Math.round(this.origin[0] + (at[0] * size) / CELL - width / 2);
    const y = Math.round(this.origin[1] + (at[1] * size) / CELL - height / 2);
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
        x: Math.floor(this.origin[0] + (Math.min(x, nextX) - reach) * scale),
        y: Math.floor(this.origin[1] + (Math.min(y, nextY) - reach) * scale),
        width: span(nextX - x),
        height: span(nextY - y),
      };
    });
    const draw = () => {
      pen.save();
      pen.setTransform(scale, 0, 0, scale, ...this.origin);
      sketch(pen);
      pen.restore();
    };
    this.marks.push({ areas, draw });
  }

  private render(): void {
    const before = this.marks;
    this.marks = [];
    this.frame = 0;
    this.time = performance.now();
    this.calm = this.reducedMotion.matches;
    this.draw();
    repair(this.pen, before, this.marks);
  }
}
