import "./stage.css";
import { mix } from "../common/colour.ts";
import { type Child, h } from "../common/dom.ts";
import { place } from "./dom.ts";
import { type Fit, fit, type Shape, shownAt } from "./fit.ts";
import type { TableOptions } from "./game.ts";
import { Grid } from "./grid.ts";
import { CELL, deepen, type Pen, type Point, WHITE } from "./paint.ts";
import { Surface } from "./surface.ts";

/** What a game tells the stage about itself. */
export interface Scene extends Omit<Shape, "rows" | "cols"> {
  readonly name: string;
  /** How to play by keyboard, for screen readers. */
  readonly keys: string;
  draw(): void;
  paint(pen: Pen, sprite: number): void;
}

export type Phase = "down" | "playing" | "frozen";

/** iOS 13 has no ResizeObserver, and no browser has an event for every change of pixel ratio. */
const MEASURE_EVERY_MS = 120;

/** In a host shorter than this, a face-down board takes the room of the controls, which are no use yet. */
const SHORT_HOST = 380;

let stages = 0;
/** Kept across tables, so that the focus ring is right from the first moment of the next game. */
let lastInput = "pointer";

/** What every game needs on the page: a tray, a canvas, a grid over it, room for controls, and a voice. */
export class Stage {
  readonly root: HTMLElement;
  readonly tray: HTMLElement;
  readonly controls: HTMLElement;
  readonly surface: Surface;
  readonly grid: Grid;
  private readonly host: HTMLElement;
  private readonly voice: HTMLElement;
  private readonly shape: Shape;
  private readonly cleanups: (() => void)[] = [];
  private fit: Fit;
  private measured = "";
  private phase: Phase = "down";

  constructor(host: HTMLElement, { layout, language, accent }: TableOptions, scene: Scene) {
    this.shape = { ...scene, rows: layout.rows, cols: layout.cols };
    this.fit = fit(this.shape, 0, 0, 1);
    this.host = host;
    this.root = h(`.pg.pg-${layout.kind}`, { "data-input": lastInput });
    this.root.style.setProperty("--pg-accent", deepen(accent));
    this.root.style.setProperty("--pg-tray", mix(accent, WHITE, 0.92));
    this.root.style.setProperty("--pg-rim", mix(accent, "#e4e0e8", 0.82));
    this.tray = this.root.appendChild(h(".pg-tray"));
    this.surface = new Surface(this.root, scene.draw, scene.paint);
    this.grid = new Grid(this.root, layout.rows, layout.cols, scene.name, language);
    this.controls = this.root.appendChild(h(".pg-controls"));
    this.voice = this.root.appendChild(h(".pg-voice", { "aria-live": "polite", "aria-atomic": "true" }));
    const keys = this.root.appendChild(h("div", { id: `pg-keys-${++stages}`, hidden: true }, scene.keys));
    this.grid.element.setAttribute("aria-describedby", keys.id);

    // The baseline browsers have no :focus-visible.
    const noteInput = (input: string) => () => {
      lastInput = input;
      this.root.dataset.input = input;
    };
    this.listen("keydown", noteInput("keys"));
    this.listen("pointerdown", noteInput("pointer"));
    this.listen("resize", () => this.measure());
    const timer = setInterval(() => this.measure(), MEASURE_EVERY_MS);
    this.cleanups.push(() => clearInterval(timer));
    this.enter("down");
    // The stage joins the page once it has been measured, so that the browser styles its cells only once.
    host.append(this.root);
  }

  /** A button for `controls`. It stays out of the tab order while the board is face down. */
  button(attributes: Record<string, string>, click: () => void, ...label: Child[]): HTMLElement {
    return h("button.pg-button", { type: "button", tabindex: "-1", ...attributes, click }, label);
  }

  get playing(): boolean {
    return this.phase === "playing";
  }

  enter(phase: Phase): void {
    this.phase = phase;
    this.root.dataset.phase = phase;
    this.grid.element.setAttribute("aria-disabled", `${!this.playing}`);
    this.surface.wake();
    if (phase === "frozen") return;
    for (const button of this.controls.querySelectorAll("button")) button.removeAttribute("tabindex");
    this.measure();
    // A page often rearranges itself just after it mounts or starts a table.
    requestAnimationFrame(() => this.measure());
  }

  /** See `Table.warm`. */
  warm(): Promise<void> {
    this.measure();
    return this.surface.warm();
  }

  /** Listens on the window until the stage is destroyed. */
  listen<Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void): void {
    addEventListener(type, listener);
    this.cleanups.push(() => removeEventListener(type, listener));
  }

  /** Tells a screen reader. */
  say(text: string): void {
    // The same text twice running would not be spoken.
    this.voice.textContent = this.voice.textContent === text ? `${text}\u00a0` : text;
  }

  /** The centre of the cell at a row and column, which may be fractions or lie off the board. */
  at(row: number, col: number): Point {
    const [x, y] = shownAt(this.fit, row, col);
    return [(x + 0.5) * CELL, (y + 0.5) * CELL];
  }

  centre(index: number): Point {
    return this.at(Math.floor(index / this.shape.cols), index % this.shape.cols);
  }

  /** A cell's width in CSS pixels. */
  get cellWidth(): number {
    return this.fit.cell;
  }

  destroy(): void {
    this.phase = "frozen";
    for (const cleanup of this.cleanups) cleanup();
    this.surface.stop();
    this.root.remove();
  }

  private measure(): void {
    const { host } = this;
    const { clientWidth: width, clientHeight: height } = host;
    const bare = this.phase === "down" && height < SHORT_HOST;
    const size = `${width} ${height} ${devicePixelRatio} ${bare}`;
    if (size === this.measured) return;
    this.measured = size;
    if (getComputedStyle(host).position === "static") host.style.position = "relative";
    this.fit = fit({ ...this.shape, controls: this.shape.controls && !bare }, width, height, devicePixelRatio);
    const { left, top, across, down, cell, beside, controls } = this.fit;
    const margin = this.shape.margin * cell;
    place(this.tray, left - margin, top - margin, across * cell + 2 * margin, down * cell + 2 * margin);
    place(this.controls, ...controls);
    this.root.style.setProperty("--pg-cell", `${cell}px`);
    this.root.style.setProperty("--pg-margin", `${margin}px`);
    this.root.classList.toggle("pg-beside", beside);
    this.root.classList.toggle("pg-bare", bare);
    this.grid.arrange(this.fit);
    this.surface.resize(width, height, devicePixelRatio, this.fit);
  }
}
