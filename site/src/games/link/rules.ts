// The same rules as shared/internal/link, which is the authority. States are values: a move returns a new one.

import type { Board, Move } from "../kit/game.ts";
import { type Source, seeded, shuffle } from "../kit/random.ts";

/** A cell that holds no tile and blocks every line. */
export const WALL = -1;

export interface LinkBoard extends Board {
  readonly seed?: string;
  readonly paths?: string;
  readonly hints?: number;
  readonly hint_penalty_ms?: number;
}

/** `{t, a, b}` or `{t, hint: true}`. */
export interface LinkMove extends Move {
  readonly a?: number;
  readonly b?: number;
  readonly hint?: boolean;
}

export interface State {
  readonly board: LinkBoard;
  readonly cells: readonly number[];
  /** Pairs cleared. */
  readonly score: number;
  readonly hintsLeft: number;
  readonly penaltyMs: number;
  /** The board is cleared. */
  readonly over: boolean;
  readonly source: Readonly<Source>;
}

/** A place on the board, or on the ring around it, where row is -1 or rows, or col is -1 or cols. */
export interface Point {
  readonly row: number;
  readonly col: number;
}

/** A tile's way in a rearrangement. */
export interface Shift {
  readonly from: number;
  readonly to: number;
}

export interface Match {
  readonly state: State;
  /** The line from a to b: its ends and at most two corners. */
  readonly path: readonly Point[];
  /** Every remaining tile if no move was left and they were rearranged, else null. */
  readonly shifts: readonly Shift[] | null;
}

type Position = Pick<State, "board" | "cells">;

/** How often a rearrangement tries to keep the tiles' cells. */
const SHUFFLES = 8;

export function start(board: LinkBoard): State {
  const hintsLeft = board.hints ?? 0;
  return { board, cells: board.cells, score: 0, hintsLeft, penaltyMs: 0, over: false, source: seeded(board.seed) };
}

/** The shortest line of at most two turns between two cells, whatever they hold, or null. */
function findPath({ board, cells }: Position, a: number, b: number): Point[] | null {
  const { rows, cols } = board;
  const from = { row: Math.floor(a / cols), col: a % cols };
  const to = { row: Math.floor(b / cols), col: b % cols };
  const free = (row: number, col: number) => {
    const cell = row * cols + col;
    return row < 0 || row >= rows || col < 0 || col >= cols || cell === a || cell === b || cells[cell] === 0;
  };
  const clear = (p: Point, q: Point) => {
    for (let row = Math.min(p.row, q.row); row <= Math.max(p.row, q.row); row++) {
      for (let col = Math.min(p.col, q.col); col <= Math.max(p.col, q.col); col++) {
        if (!free(row, col)) return false;
      }
    }
    return true;
  };

  let best: Point[] | null = null;
  let lowest = Number.POSITIVE_INFINITY;
  const consider = (p: Point, q: Point) => {
    if (!clear(from, p) || !clear(q, to) || !clear(p, q)) return;
    const corners = [p, q].filter((corner) => distance(corner, from) * distance(corner, to) > 0);
    const points = distance(p, q) === 0 ? [from, to] : [from, ...corners, to];
    // Of two lines that are equally long, the one with fewer turns.
    const cost = (distance(from, p) + distance(p, q) + distance(q, to)) * 4 + points.length;
    if (cost < lowest) [best, lowest] = [points, cost];
  };
  const ring = board.paths === "inside" ? 0 : 1;
  for (let row = 0 - ring; row < rows + ring; row++) consider({ row, col: from.col }, { row, col: to.col });
  for (let col = 0 - ring; col < cols + ring; col++) consider({ row: from.row, col }, { row: to.row, col });
  return best;
}

const distance = (p: Point, q: Point) => Math.abs(p.row - q.row) + Math.abs(p.col - q.col);

/** The first legal pair in board order, or null. */
export function findPair(position: Position): [number, number] | null {
  const { cells } = position;
  for (const a of tilesOf(cells)) {
    for (let b = a + 1; b < cells.length; b++) {
      if (cells[a] === cells[b] && findPath(position, a, b)) return [a, b];
    }
  }
  return null;
}

const tilesOf = (cells: readonly number[]) => cells.map((_, cell) => cell).filter((cell) => (cells[cell] ?? 0) > 0);

/** Removes a pair, or returns null if that is illegal. */
export function match(state: State, a: number, b: number): Match | null {
  const picture = state.cells[a] ?? 0;
  const path = picture > 0 && a !== b && state.cells[b] === picture ? findPath(state, a, b) : null;
  if (!path) return null;
  const cells = state.cells.map((value, cell) => (cell === a || cell === b ? 0 : value));
  const after = { ...state, cells, score: state.score + 1, over: cells.every((value) => value <= 0) };
  return { path, ...(findPair(after) ? { state: after, shifts: null } : rearrange(after, a, b)) };
}

/**
 * Makes a move possible. Walls can keep all the remaining cells apart, so when shuffling fails a pair moves to
 * a and b: the cells just cleared, which a line is known to join.
 */
function rearrange(state: State, a: number, b: number): Omit<Match, "path"> {
  const tiles = tilesOf(state.cells);
  const pictureOf = (cell: number) => state.cells[cell] as number;
  if (new Set(tiles.map(pictureOf)).size === tiles.length) return { state, shifts: null };

  const source: Source = [...state.source];
  const origins = [...tiles];
  const place = (targets: readonly number[]) => {
    const shifts = targets.map((to, i) => ({ from: origins[i] as number, to }));
    const cells = state.cells.map((value) => Math.min(value, 0));
    for (const { from, to } of shifts) cells[to] = pictureOf(from);
    return { state: { ...state, cells, source }, shifts };
  };
  for (let attempt = 0; attempt < SHUFFLES; attempt++) {
    shuffle(source, origins);
    const shuffled = place(tiles);
    if (findPair(shuffled.state)) return shuffled;
  }
  const pictures = origins.map(pictureOf);
  const first = pictures.findIndex((picture, i) => pictures.includes(picture, i + 1));
  const second = pictures.indexOf(pictures[first] as number, first + 1);
  return place(tiles.map((cell, i) => (i === first ? a : i === second ? b : cell)));
}

/** Spends a hint, or returns null if none can be taken. `findPair` gives the pair to show. */
export function hint(state: State): State | null {
  if (state.over || state.hintsLeft === 0) return null;
  return { ...state, hintsLeft: state.hintsLeft - 1, penaltyMs: state.penaltyMs + (state.board.hint_penalty_ms ?? 0) };
}

/** Applies an entry of a log, or returns null if it is illegal. */
export function apply(state: State, move: LinkMove): State | null {
  return move.hint ? hint(state) : (match(state, move.a ?? -1, move.b ?? -1)?.state ?? null);
}
