import { CELL, type Pen } from "./paint.ts";

/** A game's pictures, each painted once at a cell's size. Painting is slow, so it is done between frames where it can be. */
export class Sprites {
  private readonly painted = new Map<number, HTMLCanvasElement>();
  private readonly wanted = new Set<number>();
  private readonly scratch = Object.assign(document.createElement("canvas"), { width: 1, height: 1 });
  private readonly paint: (pen: Pen, sprite: number) => void;
  private readonly onChange: () => void;
  private timer = 0;
  /** A cell's width in device pixels. */
  size = 1;

  /** `onChange` is called when a sprite that may be on show has a sharper picture. */
  constructor(paint: (pen: Pen, sprite: number) => void, onChange: () => void) {
    this.paint = paint;
    this.onChange = onChange;
  }

  /** The sprite's picture. After a slight change of size it is the old one, until the new one has had its turn. */
  get(sprite: number): HTMLCanvasElement {
    const known = this.painted.get(sprite);
    if (!known || known.width < this.size / 2) return this.repaint(sprite);
    if (known.width !== this.size) this.prepare([sprite]);
    return known;
  }

  /** Paints sprites ahead of their use, one in each task. */
  prepare(sprites: readonly number[]): void {
    for (const sprite of sprites) if (this.painted.get(sprite)?.width !== this.size) this.wanted.add(sprite);
    if (this.wanted.size > 0) this.timer ||= setTimeout(() => this.paintNext());
  }

  /** Drops every picture, and all work on them. */
  clear(): void {
    clearTimeout(this.timer);
    this.timer = 0;
    this.wanted.clear();
    this.painted.clear();
  }

  private paintNext(): void {
    this.timer = 0;
    const [sprite] = this.wanted;
    // A frame may have needed, and so painted, all that were waiting.
    if (sprite === undefined) return;
    const stale = this.painted.has(sprite);
    // A browser only notes down what is painted on a canvas, and does the work when the canvas is first used.
    this.scratch.getContext("2d")?.drawImage(this.repaint(sprite), 0, 0);
    this.scratch.width = 1;
    this.prepare([]);
    if (stale) this.onChange();
  }

  private repaint(sprite: number): HTMLCanvasElement {
    const canvas = Object.assign(document.createElement("canvas"), { width: this.size, height: this.size });
    const pen = canvas.getContext("2d") as Pen;
    pen.scale(this.size / CELL, this.size / CELL);
    this.paint(pen, sprite);
    this.painted.set(sprite, canvas);
    this.wanted.delete(sprite);
    return canvas;
  }
}
