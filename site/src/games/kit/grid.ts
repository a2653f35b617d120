import type { Catalogue } from "../../i18n/catalogue.ts";
import type { Translate } from "../../i18n/translator.ts";
import { fill, h } from "../../ui/dom.ts";
import { place } from "./dom.ts";
import type english from "./en.json";
import { type Fit, shownAt } from "./fit.ts";
import { clamp } from "./paint.ts";
import { wordsOf } from "./words.ts";

const ARROWS: Record<string, readonly [x: number, y: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};

/**
 * Transparent, labelled cells that lie exactly over the tiles. Fingers, keyboards and screen readers all meet
 * these rather than the canvas, so no pointer position is ever converted to a cell by arithmetic.
 */
export class Grid {
  readonly element: HTMLElement;
  private cells: HTMLElement[] = [];
  private readonly cols: number;
  private readonly t: Translate<keyof typeof english>;
  /** The board's cell indexes, in the rows in which they are shown. */
  private shown: number[][] = [];
  private turned?: boolean;
  private contents: readonly string[] = [];
  /** The one cell in the tab order. */
  cursor = 0;

  constructor(parent: Element, cols: number, name: string, catalogue: Catalogue) {
    this.element = parent.appendChild(h(".pg-grid", { role: "grid", "aria-label": name, tabindex: "-1" }));
    this.cols = cols;
    this.t = wordsOf<typeof english>(catalogue, "kit");
    this.element.addEventListener("focusin", (event) => this.point(this.cellOf(event) ?? this.cursor));
  }

  arrange({ turned, across, down, cell, left, top }: Fit): void {
    place(this.element, left, top, across * cell, down * cell);
    if (turned === this.turned) return;
    const focused = this.element.contains(document.activeElement);
    this.turned = turned;
    this.cells = Array.from(
      { length: across * down },
      (_, index) =>
        this.cells[index] ?? h("div", { role: "gridcell", "data-cell": `${index}`, tabindex: index ? "-1" : "0" }),
    );
    this.shown = Array.from({ length: down }, (_, y) =>
      Array.from({ length: across }, (_, x) => (turned ? x * this.cols + y : y * this.cols + x)),
    );
    const rows = this.shown.map((indexes) => h("div", { role: "row" }, ...indexes.map((index) => this.cells[index])));
    fill(this.element, rows);
    const { contents } = this;
    this.contents = [];
    this.label(contents);
    if (focused) this.focus(this.cursor);
  }

  /** Names what each cell holds. Screen readers repeat a label that is set again, so only changes are set. */
  label(contents: readonly string[]): void {
    const before = this.contents;
    this.contents = contents;
    this.cells.forEach((cell, index) => {
      if (contents[index] !== before[index])
        cell.setAttribute(
          "aria-label",
          this.t("cell", { contents: contents[index] ?? "", position: this.where(index) }),
        );
    });
  }

  /** A cell's place in words, as the player sees the board. */
  where(index: number): string {
    const [x, y] = this.position(index);
    return this.t("position", { row: y + 1, column: x + 1 });
  }

  select(index: number | undefined): void {
    this.element.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    if (index !== undefined) this.cells[index]?.setAttribute("aria-selected", "true");
  }

  cellOf({ target }: Event): number | undefined {
    const index = this.cells.indexOf(target as HTMLElement);
    return index < 0 ? undefined : index;
  }

  focus(index: number, preventScroll = true): void {
    this.point(index);
    this.cells[index]?.focus({ preventScroll });
  }

  /**
   * Moves the focus by an arrow, Home or End, or by Page Up or Page Down to the nearest `wanted` cell.
   * False for any other key.
   */
  navigate(key: string, wanted: (index: number) => boolean): boolean {
    const [x, y] = this.position(this.cursor);
    const row = this.shown[y] ?? [];
    const arrow = ARROWS[key];
    let target: number | undefined;
    if (arrow) target = this.shown[y + arrow[1]]?.[clamp(x + arrow[0], 0, row.length - 1)];
    else if (key === "Home") target = row[0];
    else if (key === "End") target = row[row.length - 1];
    else if (key === "PageDown" || key === "PageUp") {
      const order = this.shown.flat();
      if (key === "PageUp") order.reverse();
      target = [...order.slice(order.indexOf(this.cursor) + 1), ...order].find(wanted);
    } else return false;
    this.focus(target ?? this.cursor, false);
    return true;
  }

  private point(index: number): void {
    this.cells[this.cursor]?.setAttribute("tabindex", "-1");
    this.cells[index]?.setAttribute("tabindex", "0");
    this.cursor = index;
  }

  private position(index: number): [x: number, y: number] {
    return shownAt({ turned: !!this.turned }, Math.floor(index / this.cols), index % this.cols);
  }
}
