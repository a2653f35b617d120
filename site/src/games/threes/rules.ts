// The same rules as shared/internal/threes, which is the authority. States are values: a move returns a new one.

import type { Board, Move } from "../kit/game.ts";
import { below, type Source, seeded, shuffle } from "../kit/random.ts";

export interface ThreesBoard extends Board {
  readonly seed?: string;
  readonly rules?: string;
  readonly max_moves?: number;
  readonly next?: number;
  readonly deck?: readonly number[];
}

const DIRECTIONS = ["up", "down", "left", "right"] as const;
export type Direction = (typeof DIRECTIONS)[number];

export interface ThreesMove extends Move {
  readonly dir: Direction;
}

export interface State {
  readonly board: ThreesBoard;
  readonly cells: readonly number[];
  /** The tile that enters after the next move. */
  readonly next: number;
  readonly score: number;
  /** Moves made. */
  readonly moves: number;
  /** No move is left, or `max_moves` is reached. */
  readonly over: boolean;
  readonly deck: readonly number[];
  readonly source: Readonly<Source>;
}

/** One tile's step. Where it merges, the tile on `to` stays still. */
export interface Shift {
  readonly from: number;
  readonly to: number;
  readonly merges: boolean;
}

export interface Step {
  readonly state: State;
  readonly shifts: readonly Shift[];
  /** The cell on the trailing edge where the new tile entered. */
  readonly entry: number;
}

const SIDE = 4;
const LONGEST_GAME = 10000;
const FRESH_DECK = [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3];
/** Once a tile of BONUS_FROM exists, one new tile in BONUS_ODDS is a bonus. */
const BONUS_FROM = 48;
const BONUS_ODDS = 21;
const LINES = [0, 1, 2, 3];

/** The cell of a line that lies `depth` cells from the wall moved toward. */
function cellAt(direction: Direction, line: number, depth: number): number {
  const along = direction === "up" || direction === "left" ? depth : SIDE - 1 - depth;
  return direction === "up" || direction === "down" ? along * SIDE + line : line * SIDE + along;
}

/** k for a tile of 3·2^k. */
const rank = (tile: number) => 30 - Math.clz32(tile);

/** A tile's worth: 3^(k+1) for 3·2^k. It multiplies because `**` may round. */
export const points = (tile: number): number => (tile < 3 ? 0 : tile === 3 ? 3 : 3 * points(tile / 2));

/** The tiles that a move would shift, nearest the wall first in each line. None means that the move is illegal. */
export function slide(cells: readonly number[], direction: Direction): Shift[] {
  const shifts: Shift[] = [];
  for (const line of LINES) {
    let moving = false;
    for (let depth = 1; depth < SIDE; depth++) {
      const from = cellAt(direction, line, depth);
      const to = cellAt(direction, line, depth - 1);
      const tile = cells[from] as number;
      const ahead = cells[to] as number;
      if (tile === 0) continue;
      const merges: boolean = !moving && (tile === ahead ? tile >= 3 : tile * ahead === 2);
      moving = moving || merges || ahead === 0;
      if (moving) shifts.push({ from, to, merges });
    }
  }
  return shifts;
}

export function start(board: ThreesBoard): State {
  const source = seeded(board.seed);
  const deck = [...(board.deck ?? [])];
  const next = board.next || draw(board, board.cells, deck, source);
  return settle({ board, cells: board.cells, next, moves: 0, deck, source });
}

/** Makes a move, or returns null if it is illegal. */
export function move(state: State, direction: Direction): Step | null {
  const shifts = state.over || !DIRECTIONS.includes(direction) ? [] : slide(state.cells, direction);
  if (shifts.length === 0) return null;
  const cells = [...state.cells];
  for (const { from, to } of shifts) {
    cells[to] = (cells[to] as number) + (cells[from] as number);
    cells[from] = 0;
  }

  const { board } = state;
  const moved = (line: number) => shifts.some(({ from }) => LINES.some((at) => cellAt(direction, line, at) === from));
  const entries = LINES.filter((line) => board.rules === "simple" || moved(line))
    .map((line) => cellAt(direction, line, SIDE - 1))
    .filter((cell) => cells[cell] === 0);
  const source: Source = [...state.source];
  const deck = [...state.deck];
  const entry = entries[below(source, entries.length)] as number;
  cells[entry] = state.next;
  const next = draw(board, cells, deck, source);
  return { state: settle({ board, cells, next, moves: state.moves + 1, deck, source }), shifts, entry };
}

/** Applies an entry of a log, or returns null if it is illegal. */
export function apply(state: State, { dir }: ThreesMove): State | null {
  return move(state, dir)?.state ?? null;
}

function draw(board: ThreesBoard, cells: readonly number[], deck: number[], source: Source): number {
  if (board.rules === "simple") return 1 + below(source, 2);
  const highest = Math.max(...cells);
  if (highest >= BONUS_FROM && below(source, BONUS_ODDS) === 0) return 6 << below(source, rank(highest / 8));
  if (deck.length === 0) deck.push(...shuffle(source, [...FRESH_DECK]));
  return deck.pop() as number;
}

function settle(state: Omit<State, "score" | "over">): State {
  const stuck = DIRECTIONS.every((direction) => slide(state.cells, direction).length === 0);
  const score = state.cells.reduce((total, tile) => total + points(tile), 0);
  return { ...state, score, over: stuck || state.moves === (state.board.max_moves || LONGEST_GAME) };
}
