import { fill, h } from "../../ui/dom.ts";
import { Cover } from "./cover.ts";
import { place } from "./dom.ts";
import type { Fit } from "./fit.ts";
import type { Board } from "./game.ts";
import type { Frame, Look, Order, Photo } from "./orders.ts";
import { type Send, startPainter } from "./threads.ts";

/** How far, in cells, lines and sparks may reach beyond the board. */
const SPILL = 0.5;

/** The page's side of the drawing: a cover at first, and from `warm` on, a canvas and the painter who draws on it. */
export class Easel<View> {
  /** The game's view. A call is an order to the painter, and waits for the painter to start if need be. */
  readonly view = new Proxy(
    {},
    {
      get:
        (_, method: string) =>
        (...args: unknown[]) =>
          this.send({ to: "show", method, args, calm: this.reducedMotion.matches }),
    },
  ) as View;
  /** `warm` has been called. */
  opened = false;
  private readonly holder: HTMLElement;
  private readonly look: Promise<Look>;
  private readonly reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  private readonly waiting: Order[] = [];
  private readonly warming: (() => void)[] = [];
  private cover?: Cover;
  private frame?: Frame;
  private painter?: Send;

  constructor(parent: Element, layout: Board, accent: string, photos?: Promise<readonly Photo[]>) {
    this.cover = new Cover(parent, layout, accent);
    this.holder = parent.appendChild(h(".pg-canvas", { "aria-hidden": "true" }));
    this.look = Promise.resolve(photos).then((loaded = []) => ({ layout, accent, photos: loaded }));
  }

  /** The canvas covers the board and a little round it, within the host: every pixel more makes each frame slower. */
  resize(hostWidth: number, hostHeight: number, ratio: number, fit: Fit): void {
    const { left, top, across, down, turned } = fit;
    const pixels = (length: number) => Math.round(length * ratio);
    const spill = (start: number, cells: number, limit: number) =>
      pixels(Math.min(SPILL * fit.cell, start, limit - start - cells * fit.cell));
    const [x, y] = [spill(left, across, hostWidth), spill(top, down, hostHeight)];
    const cell = Math.max(1, pixels(fit.cell));
    const [width, height] = [Math.max(1, across * cell + 2 * x), Math.max(1, down * cell + 2 * y)];
    this.frame = { width, height, origin: [x, y], cell, turned };
    place(this.holder, left - x / ratio, top - y / ratio, width / ratio, height / ratio);
    this.cover?.arrange(fit);
    this.painter?.({ to: "resize", frame: this.frame });
  }

  /** Resolves when the canvas has taken the cover's place, and the painter has no slow work left. */
  async warm(): Promise<void> {
    if (!this.opened) void this.open();
    this.opened = true;
    this.send({ to: "warm" });
    await new Promise<void>((resolve) => this.warming.push(resolve));
    this.cover?.element.remove();
    this.cover = undefined;
    // A worker may go on drawing for a tab that nobody sees.
    await new Promise(requestAnimationFrame);
  }

  stop(): void {
    this.send({ to: "stop" });
  }

  private async open(): Promise<void> {
    const onWarm = () => this.warming.shift()?.();
    this.painter = await startPainter(() => this.newCanvas(), await this.look, onWarm);
    if (this.frame) this.painter({ to: "resize", frame: this.frame });
    for (const order of this.waiting.splice(0)) this.painter(order);
  }

  private send(order: Order): void {
    if (this.painter) this.painter(order);
    else this.waiting.push(order);
  }

  private newCanvas(): HTMLCanvasElement {
    const canvas = document.createElement("canvas");
    fill(this.holder, canvas);
    return canvas;
  }
}
