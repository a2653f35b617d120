import "./link.css";
import { type Game, WALL } from "../kit/game.ts";
import type { LinkBoard } from "./rules.ts";
import { LinkTable } from "./table.ts";
import { keysOf, WORDS } from "./words.ts";

export const link: Game = {
  describe({ paths, cells, hints }: LinkBoard, language) {
    const { name, rules, around, walls } = WORDS[language];
    const keys = keysOf(WORDS[language], hints);
    return { name, keys, rules: rules + (paths === "inside" ? "" : around) + (cells.includes(WALL) ? walls : "") };
  },
  mount: (host, options) => new LinkTable(host, options),
};
