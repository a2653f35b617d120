// The board on the page. One table serves the landing view and the game, so its pictures are ready before Start.

import { games } from "../../games/index.ts";
import type { Board, Game, Table, TableOptions } from "../../games/kit/game.ts";
import { h } from "../../ui/dom.ts";

export function gameOf({ kind }: Board): Game {
  const game = games[kind];
  if (!game) throw new Error(`This page is older than its server: it has no game "${kind}".`);
  return game;
}

type Look = Pick<TableOptions, "layout" | "language" | "pictures" | "accent">;
type Player = Pick<TableOptions, "now" | "onMove" | "onCue">;

export class Tabletop {
  readonly element = h(".board");
  private player?: Player;
  private table?: Table;
  /** What the table shows face down; empty once it has been played on. */
  private faceDown = "";

  /** A face-down table. `element` must be in the page. */
  prepare(look: Look): Table {
    const wanted = JSON.stringify(look);
    if (this.table && wanted === this.faceDown) return this.table;
    this.clear();
    this.faceDown = wanted;
    this.table = gameOf(look.layout).mount(this.element, {
      ...look,
      now: () => this.player?.now() ?? 0,
      onMove: (move, progress) => this.player?.onMove(move, progress),
      onCue: (cue) => this.player?.onCue(cue),
    });
    return this.table;
  }

  /** The table for a game that is about to start. It is not used again afterwards. */
  take(look: Look, player: Player): Table {
    const table = this.prepare(look);
    this.faceDown = "";
    this.player = player;
    return table;
  }

  clear(): void {
    this.table?.destroy();
    this.table = this.player = undefined;
  }
}
