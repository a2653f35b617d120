import type { Catalogue } from "../../i18n/catalogue.ts";
import { wordsOf } from "../kit/words.ts";
import type english from "./en.json";

export const linkWords = (catalogue: Catalogue) => wordsOf<typeof english>(catalogue, "link");
export type Words = ReturnType<typeof linkWords>;

export const keysOf = (t: Words, hints?: number): string => t("keys") + (hints ? t("hintKey") : "");
