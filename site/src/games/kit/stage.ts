import "./stage.css";
import { mix } from "../../ui/colour.ts";
import { type Child, h } from "../../ui/dom.ts";
import { place } from "./dom.ts";
import { Easel } from "./easel.ts";
import { type Fit, fit, type Shape } from "./fit.ts";
import type { TableOptions } from "./game.ts";
import { Grid } from "./grid.ts";
import type { Photo } from "./orders.ts";
import { deepen, WHITE } from "./paint.ts";

/** What a game tells the stage about itself. */
export interface Scene extends Omit<Shape, "rows" | "cols"> {
  readonly name: string;
  /** How to play by keyboard, for screen readers. */
  readonly keys: string;
  /** The shop's pictures, if the game's view draws them. */
  readonly photos?: Promise<readonly Photo[]>;
}

export type Phase = "down" | "playing" | "frozen";

/** iOS 13 has no ResizeObserver, and no browser has an event for every change of pixel ratio. */
const MEASURE_EVERY_MS = 120;

let stages = 0;
/** Kept across tables, so that the focus ring is right from the first moment of the next game. */
let lastInput = "pointer";

/** What every game needs on the page: a tray, a canvas, a grid over it, room for controls, and a voice. */
export class Stage<View = unknown> {
  readonly root: HTMLElement;
  readonly tray: HTMLElement;
  readonly controls: HTMLElement;
  readonly grid: Grid;
  readonly easel: Easel<View>;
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
    this.easel = new Easel(this.root, layout, accent, scene.photos);
    this.grid = new Grid(this.root, layout.cols, scene.name, language);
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
    // The stage joins the page once it has been measured, so that the browser lays it out only once.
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
    if (phase === "frozen") return;
    for (const button of this.controls.querySelectorAll("button")) button.removeAttribute("tabindex");
    if (this.playing && !this.easel.opened) void this.warm();
    this.measure();
    // A page often rearranges itself just after it mounts or starts a table.
    requestAnimationFrame(() => this.measure());
  }

  /** See `Table.warm`. */
  warm(): Promise<void> {
    const warmed = this.easel.warm();
    this.measure();
    return warmed;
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

  /** A cell's width in CSS pixels. */
  get cellWidth(): number {
    return this.fit.cell;
  }

  destroy(): void {
    this.phase = "frozen";
    for (const cleanup of this.cleanups) cleanup();
    this.easel.stop();
    this.root.remove();
  }

  private measure(): void {
    const { host } = this;
    const { clientWidth: width, clientHeight: height } = host;
    // A grid, a canvas and controls are slow to show, and no use on a face-down board.
    const bare = !this.easel.opened;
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
    if (!bare) this.grid.arrange(this.fit);
    this.easel.resize(width, height, devicePixelRatio, this.fit);
  }
}
