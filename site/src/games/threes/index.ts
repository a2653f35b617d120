import "./threes.css";
import type { Game } from "../kit/game.ts";
import type { ThreesBoard } from "./rules.ts";
import { ThreesTable } from "./table.ts";
import { WORDS } from "./words.ts";

export const threes: Game = {
  describe({ max_moves }: ThreesBoard, language) {
    const { name, rules, limit, keys } = WORDS[language];
    return { name, keys, rules: rules + (max_moves ? limit(max_moves) : "") };
  },
  mount: (host, options) => new ThreesTable(host, options),
};
