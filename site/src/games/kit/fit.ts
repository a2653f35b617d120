// Where a board lies within the room that the page gives it.

export interface Shape {
  readonly rows: number;
  readonly cols: number;
  /** The tray's margin round the cells, as a share of a cell. */
  readonly margin: number;
  /** The board may turn if its cells would otherwise be narrower than this. */
  readonly turnBelow: number;
  /** The game has controls of its own, which go below or beside the board. */
  readonly controls: boolean;
}

export type Box = readonly [left: number, top: number, width: number, height: number];

/** Lengths are CSS pixels that fall on whole device pixels, which keeps every tile sharp. */
export interface Fit {
  /** The board's rows are shown as columns. */
  readonly turned: boolean;
  /** Cells across and down, as shown. */
  readonly across: number;
  readonly down: number;
  readonly cell: number;
  /** The corner of the first cell. */
  readonly left: number;
  readonly top: number;
  readonly beside: boolean;
  readonly controls: Box;
}

const LARGEST_CELL = 112;
const CONTROLS_BELOW = 60;
const CONTROLS_BESIDE = 160;
/** Another arrangement must give cells this much larger to be worth the surprise. */
const GAIN = 1.1;

export function fit(shape: Shape, width: number, height: number, ratio: number): Fit {
  const snap = (length: number) => Math.floor(length * ratio) / ratio;
  const arrange = (turned: boolean, beside: boolean): Fit => {
    const [across, down] = turned ? [shape.rows, shape.cols] : [shape.cols, shape.rows];
    const freeWidth = width - (shape.controls && beside ? CONTROLS_BESIDE : 0);
    const freeHeight = height - (shape.controls && !beside ? CONTROLS_BELOW : 0);
    const [wide, high] = [across + 2 * shape.margin, down + 2 * shape.margin];
    const cell = snap(Math.max(1, Math.min(LARGEST_CELL, freeWidth / wide, freeHeight / high)));
    const left = snap((freeWidth - across * cell) / 2);
    const top = snap((freeHeight - down * cell) / 2);
    const controls: Box = beside
      ? [(freeWidth + wide * cell) / 2, 0, CONTROLS_BESIDE, height]
      : [0, (freeHeight + high * cell) / 2, width, CONTROLS_BELOW];
    return { turned, across, down, cell, left, top, beside, controls };
  };
  const better = (usual: Fit, other: Fit) => (other.cell > usual.cell * GAIN ? other : usual);
  const best = (turned: boolean) => better(arrange(turned, false), arrange(turned, true));
  const plain = best(false);
  return plain.cell < shape.turnBelow ? better(plain, best(true)) : plain;
}

/** The column and row at which a cell of the board is shown. */
export function shownAt({ turned }: Pick<Fit, "turned">, row: number, col: number): [x: number, y: number] {
  return turned ? [row, col] : [col, row];
}
