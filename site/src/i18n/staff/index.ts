// The phrases of the cashier page and of the parts that it shares with the console, by language.
import en from "./en.json" with { type: "json" };
import zh from "./zh.json" with { type: "json" };

export const catalogues = { en, zh };

/** The language for a browser that asks for none of these, and for a set of catalogues that lacks a language. */
export const defaultLanguage = "en";
