import * as registry from "./index.ts";
import type { Game } from "./kit/game.ts";

const games: Readonly<Record<string, Game>> = registry;

/** The game for a board's `kind`. A page that is older than its server may not have it. */
export const findGame = (kind: string): Game | undefined => games[kind];
