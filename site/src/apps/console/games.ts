// Each game's settings for the console. They are kept out of the games' registry, which shoppers download.

import * as games from "../../games/index.ts";
import type { GameSettings } from "../../games/kit/settings-form.ts";
import { addCatalogues } from "../../ui/staff/language.ts";

// esbuild bundles every file that the path below can match, so a new game needs no line here.
declare const require: (path: string) => { settings: GameSettings };

function load(kind: string) {
  const { settings } = require(`../../games/${kind}/settings.ts`);
  return { ...settings, t: addCatalogues(settings.catalogues) };
}

export const gameKinds = Object.keys(games);

const all = new Map(gameKinds.map((kind) => [kind, load(kind)]));

export const settingsOf = (kind: unknown) => all.get(String(kind));

export const isScored = (kind: string): boolean => settingsOf(kind)?.measure === "score";

export const gameFieldGroups = [...all.values()].flatMap(({ fieldGroups }) => fieldGroups);
