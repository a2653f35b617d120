import { svg } from "../../ui/dom.ts";
import { place } from "./dom.ts";
import { type Fit, shownAt } from "./fit.ts";
import { type Board, WALL } from "./game.ts";
import { BRICKS, back } from "./layers.ts";
import { CELL, type Layer } from "./paint.ts";

let patterns = 0;

function pattern(id: string, layers: readonly Layer[]): SVGElement {
  const paths = layers.map(([colour, d, width]) =>
    svg("path", width ? { d, fill: "none", stroke: colour, "stroke-width": width } : { d, fill: colour }),
  );
  return svg("pattern", { id, width: CELL, height: CELL, patternUnits: "userSpaceOnUse" }, ...paths);
}

/** The face-down board as two patterned shapes, which a page can show much sooner than a canvas full of tiles. */
export class Cover {
  readonly element: SVGElement;
  private readonly layout: Board;
  private readonly tiles: SVGElement;
  private readonly walls: SVGElement;

  constructor(parent: Element, layout: Board, accent: string) {
    this.layout = layout;
    this.element = parent.appendChild(svg("svg", { class: "pg-cover", "aria-hidden": "true" }));
    this.tiles = this.shape(back(accent));
    this.walls = this.shape(BRICKS);
  }

  arrange(fit: Fit): void {
    const { cols, cells } = this.layout;
    const { left, top, across, down, cell } = fit;
    const square = (index: number) => {
      const [x, y] = shownAt(fit, Math.floor(index / cols), index % cols);
      return `M${x * CELL} ${y * CELL}h${CELL}v${CELL}h${-CELL}z`;
    };
    place(this.element, left, top, across * cell, down * cell);
    this.element.setAttribute("viewBox", `0 0 ${across * CELL} ${down * CELL}`);
    this.tiles.setAttribute("d", cells.map((held, index) => (held > 0 ? square(index) : "")).join(""));
    this.walls.setAttribute("d", cells.map((held, index) => (held === WALL ? square(index) : "")).join(""));
  }

  private shape(layers: readonly Layer[]): SVGElement {
    const id = `pg-pattern-${++patterns}`;
    this.element.append(pattern(id, layers));
    return this.element.appendChild(svg("path", { fill: `url(#${id})` }));
  }
}
