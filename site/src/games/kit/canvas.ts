import { place } from "./dom.ts";
import { type Fit, shownAt } from "./fit.ts";
import { CELL, type Context, clamp, type Point } from "./paint.ts";

/** A game's drawing code. */
export interface Renderer {
  /** The sprites that are worth painting before the clock starts. */
  readonly commonSprites: readonly number[];
  /** Paints the sprite of a given number within one cell. */
  paintSprite(context: Context, sprite: number): void;
  /** Draws a whole frame. */
  draw(): void;
}

/** How far, in cells, lines and sparks may reach beyond the board. */
const SPILL = 0.5;

/** A canvas at the screen's own resolution, with a frame loop that runs only while something moves. */
export class BoardCanvas {
  readonly element = document.createElement("canvas");
  private readonly context = this.element.getContext("2d") as Context;
  private readonly reducedMotionQuery = matchMedia("(prefers-reduced-motion: reduce)");
  /** Each sprite is painted once at a cell's size, because copying it is far quicker than painting it. */
  private readonly sprites = new Map<number, HTMLCanvasElement>();
  private readonly cols: number;
  private renderer?: Renderer;
  /** The corner of the first cell and the width of a cell, in device pixels. */
  private origin: Point = [0, 0];
  private cell = 1;
  private turned = false;
  private request = 0;
  private frameTime = 0;

  constructor(cols: number) {
    this.cols = cols;
    this.element.className = "pg-canvas";
    this.element.setAttribute("aria-hidden", "true");
    // A phone that is short of memory may empty every canvas of a page in the background.
    this.element.addEventListener("contextrestored", () => {
      this.sprites.clear();
      this.requestFrame();
    });
  }

  attach(renderer: Renderer): void {
    this.renderer = renderer;
    this.requestFrame();
  }

  detach(): void {
    this.renderer = undefined;
  }

  /** The canvas covers only the board and a little round it, because every further pixel makes each frame slower. */
  resize(hostWidth: number, hostHeight: number, ratio: number, { left, top, across, down, cell, turned }: Fit): void {
    const spill = (start: number, cells: number, limit: number) =>
      Math.round(ratio * Math.min(SPILL * cell, start, limit - start - cells * cell));
    const [x, y] = [spill(left, across, hostWidth), spill(top, down, hostHeight)];
    const { element } = this;
    this.origin = [x, y];
    this.cell = Math.max(1, Math.round(cell * ratio));
    this.turned = turned;
    element.width = Math.max(1, across * this.cell + 2 * x);
    element.height = Math.max(1, down * this.cell + 2 * y);
    place(element, left - x / ratio, top - y / ratio, element.width / ratio, element.height / ratio);
    // Resizing empties a canvas, so waiting for the next frame would make it flicker.
    this.render();
  }

  paintCommonSprites(): void {
    // A browser puts off painting a canvas until it is first used, so each sprite is used once.
    for (const sprite of this.renderer?.commonSprites ?? []) this.drawSprite(sprite, [0, 0]);
    this.render();
  }

  requestFrame(): void {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.render();
    });
  }

  get reducedMotion(): boolean {
    return this.reducedMotionQuery.matches;
  }

  /** The centre of the cell at a row and column, which may be fractions or lie off the board. */
  at(row: number, col: number): Point {
    const [x, y] = shownAt({ turned: this.turned }, row, col);
    return [(x + 0.5) * CELL, (y + 0.5) * CELL];
  }

  centre(index: number): Point {
    return this.at(Math.floor(index / this.cols), index % this.cols);
  }

  /** How far, from 0 to 1, this frame is through a span of time. Frames keep coming until the span ends. */
  elapsed(since: number, duration: number): number {
    const share = clamp((this.frameTime - since) / duration);
    if (share < 1) this.requestFrame();
    return share;
  }

  /** As `elapsed`, for a movement. With reduced motion, it is over at once. */
  motion(since: number, duration: number): number {
    return this.reducedMotion ? 1 : this.elapsed(since, duration);
  }

  /** Draws a sprite centred on a point. On whole pixels it stays sharp, and is a plain copy where there is no GPU. */
  drawSprite(sprite: number, at: Point, scaleX = 1, scaleY = scaleX): void {
    const { cell, context, origin } = this;
    const width = Math.round(cell * scaleX);
    const height = Math.round(cell * scaleY);
    const x = Math.round(origin[0] + (at[0] * cell) / CELL - width / 2);
    const y = Math.round(origin[1] + (at[1] * cell) / CELL - height / 2);
    // Smoothing is slow, and nobody sees it on a tile that is turning over.
    context.imageSmoothingEnabled = width === height;
    context.drawImage(this.sprite(sprite), x, y, width, height);
  }

  /** Lets `draw` use the context in the board's own units. */
  drawShapes(draw: (context: Context) => void): void {
    const { cell, context, origin } = this;
    context.save();
    context.setTransform(cell / CELL, 0, 0, cell / CELL, ...origin);
    draw(context);
    context.restore();
  }

  private sprite(sprite: number): HTMLCanvasElement {
    const { cell } = this;
    const known = this.sprites.get(sprite);
    if (known?.width === cell) return known;
    const image = Object.assign(document.createElement("canvas"), { width: cell, height: cell });
    const context = image.getContext("2d") as Context;
    context.scale(cell / CELL, cell / CELL);
    this.renderer?.paintSprite(context, sprite);
    this.sprites.set(sprite, image);
    return image;
  }

  private render(): void {
    this.frameTime = performance.now();
    this.context.clearRect(0, 0, this.element.width, this.element.height);
    this.renderer?.draw();
  }
}
