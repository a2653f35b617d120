import { type Canvas, CELL, type Pen } from "./paint.ts";

/** How long one task may go on painting. */
const BATCH_MS = 12;

const blank = (size: number): Canvas =>
  "document" in self
    ? Object.assign(document.createElement("canvas"), { width: size, height: size })
    : new OffscreenCanvas(size, size);

/** A game's pictures, each painted once at a cell's size. Painting is slow, so it is done between frames where it can be. */
export class Sprites {
  private readonly painted = new Map<number, Canvas>();
  private readonly wanted = new Set<number>();
  private readonly scratch = blank(1);
  private readonly paint: (pen: Pen, sprite: number) => void;
  private readonly onChange: () => void;
  private timer = 0;
  /** A cell's width in device pixels. */
  size = 1;

  /** `onChange` is called when a sprite that may be on show gets a sharper picture. */
  constructor(paint: (pen: Pen, sprite: number) => void, onChange: () => void) {
    this.paint = paint;
    this.onChange = onChange;
  }

  /** Some sprites still wait to be painted. */
  get busy(): boolean {
    return this.wanted.size > 0;
  }

  /** The sprite's picture. After a slight change of size it is the old one, until the new one has had its turn. */
  get(sprite: number): Canvas {
    const known = this.painted.get(sprite);
    if (!known || known.width < this.size / 2) return this.repaint(sprite);
    if (known.width !== this.size) this.prepare([sprite]);
    return known;
  }

  /** Paints sprites ahead of their use, a few in each task. */
  prepare(sprites: readonly number[]): void {
    for (const sprite of sprites) if (this.painted.get(sprite)?.width !== this.size) this.wanted.add(sprite);
    if (this.wanted.size > 0) this.timer ||= setTimeout(() => this.paintSome());
  }

  /** Drops every picture, and all work on them. */
  clear(): void {
    clearTimeout(this.timer);
    this.timer = 0;
    this.wanted.clear();
    this.painted.clear();
  }

  private paintSome(): void {
    const until = performance.now() + BATCH_MS;
    this.timer = 0;
    for (const sprite of this.wanted) {
      if (this.painted.has(sprite)) this.onChange();
      // A browser only notes down what is painted on a canvas, and does the work when the canvas is first used.
      (this.scratch.getContext("2d") as Pen).drawImage(this.repaint(sprite), 0, 0);
      this.scratch.width = 1;
      if (performance.now() > until) break;
    }
    this.prepare([]);
  }

  private repaint(sprite: number): Canvas {
    const canvas = blank(this.size);
    const pen = canvas.getContext("2d") as Pen;
    pen.scale(this.size / CELL, this.size / CELL);
    this.paint(pen, sprite);
    this.painted.set(sprite, canvas);
    this.wanted.delete(sprite);
    return canvas;
  }
}
