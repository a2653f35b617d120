// The console's own phrases, by language.
import en from "./en.json" with { type: "json" };
import zh from "./zh.json" with { type: "json" };

export const catalogues = { en, zh };
