import "./link.css";
import type { Game } from "../kit/game.ts";
import { LinkController } from "./controller.ts";
import { type LinkBoard, WALL } from "./rules.ts";
import { keysOf, linkWords } from "./words.ts";

export const link: Game = {
  describe({ paths, cells, hints }: LinkBoard, catalogue) {
    const t = linkWords(catalogue);
    return {
      name: t("name"),
      rules: t("rules") + (paths === "inside" ? "" : t("around")) + (cells.includes(WALL) ? t("walls") : ""),
      keys: keysOf(t, hints),
      clockRule: t("clockRule"),
      countdownRule: t("countdownRule"),
    };
  },
  mount: (host, options) => new LinkController(host, options),
};
