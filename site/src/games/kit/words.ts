import type { Catalogue } from "../../i18n/catalogue.ts";
import { type Translate, translator } from "../../i18n/translator.ts";

/** Words the phrases of one folder of games/. `English` is the type of that folder's en.json. */
export const wordsOf = <English>({ locale, games }: Catalogue, folder: string): Translate<keyof English & string> =>
  translator<string>(locale, games[folder] ?? {});
