import "./threes.css";
import type { Game } from "../kit/game.ts";
import { ThreesController } from "./controller.ts";
import type { ThreesBoard } from "./rules.ts";
import { threesWords } from "./words.ts";

export const threes: Game = {
  describe({ max_moves }: ThreesBoard, catalogue) {
    const t = threesWords(catalogue);
    return {
      name: t("name"),
      rules: t("rules") + (max_moves ? t("limit", { count: max_moves }) : ""),
      keys: t("keys"),
    };
  },
  mount: (host, options) => new ThreesController(host, options),
};
