import type { Game } from "./kit/game.ts";
import { link } from "./link/index.ts";
import { threes } from "./threes/index.ts";

/** Every game, by its board's `kind`. */
export const games: Record<string, Game> = { link, threes };
