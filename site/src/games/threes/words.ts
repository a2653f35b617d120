import type { Catalogue } from "../../i18n/catalogue.ts";
import { wordsOf } from "../kit/words.ts";
import type english from "./en.json";

export const threesWords = (catalogue: Catalogue) => wordsOf<typeof english>(catalogue, "threes");
export type Words = ReturnType<typeof threesWords>;
