import "./link.css";
import { type Game, WALL } from "../game.ts";
import type { LinkBoard } from "./rules.ts";
import { LinkTable } from "./table.ts";
import { WORDS } from "./words.ts";

export const link: Game = {
  describe({ paths, cells }: LinkBoard, language) {
    const { name, rules, around, walls } = WORDS[language];
    return { name, rules: rules + (paths === "inside" ? "" : around) + (cells.includes(WALL) ? walls : "") };
  },
  mount: (host, options) => new LinkTable(host, options),
};
