import type english from "../../i18n/catalogues/en.json";
import type { Translate } from "../../i18n/translator.ts";
import { type StaffKey, translate } from "../../ui/staff/language.ts";

/** Words the console's own keys, and those that it shares with the cashier page. */
export const t: Translate<StaffKey | keyof typeof english.console> = translate;
