// What passes between the page and the painter. All of it can be copied to another thread.

import type { Board } from "./game.ts";
import type { Canvas, Pen, Point } from "./paint.ts";

/** One of the shop's pictures, or nothing if it failed to load. */
export type Photo = HTMLImageElement | ImageBitmap | undefined;

export interface Look {
  readonly layout: Board;
  readonly accent: string;
  readonly photos: readonly Photo[];
}

/** The canvas and the board on it, in device pixels. */
export interface Frame {
  readonly width: number;
  readonly height: number;
  /** The corner of the first cell. */
  readonly origin: Point;
  readonly cell: number;
  readonly turned: boolean;
}

export type Order =
  | { readonly to: "open"; readonly canvas: Canvas; readonly look: Look }
  | { readonly to: "resize"; readonly frame: Frame }
  | { readonly to: "show"; readonly method: string; readonly args: unknown[]; readonly calm: boolean }
  | { readonly to: "warm" | "stop" };

/** The painter's end of the line. */
export interface Port {
  onmessage?: (event: { data: Order }) => void;
  postMessage(answer: null): void;
}

/** A game's drawing code. Its other methods are for its table, take plain data and return nothing. */
export interface View {
  /** Draws a whole frame. */
  draw(): void;
  /** Draws the sprite of a given number within one cell. */
  paint(pen: Pen, sprite: number): void;
}
