// A catalogue holds everything that is particular to one language. See catalogues/en.json.
import type english from "./catalogues/en.json";
import type { Phrase } from "./translator.ts";

export type ShopperKey = keyof typeof english.shopper;

export interface Catalogue {
  /** The language's name in addresses and in the API, such as "zh". */
  readonly tag: string;
  /** The language's name for itself, such as "中文". */
  readonly name: string;
  /** The tag for Intl and for the lang attribute, such as "zh-CN". */
  readonly locale: string;
  readonly direction: "ltr" | "rtl";
  readonly shopper: Readonly<Record<ShopperKey, Phrase>>;
  /** Each game's phrases, by the name of its folder. */
  readonly games: Readonly<Record<string, Readonly<Record<string, Phrase>>>>;
}

/** The language that serves a tag best: "zh-TW" is served by "zh" unless there is a "zh-TW". */
export function matchLanguage<Language extends Pick<Catalogue, "tag">>(
  languages: readonly Language[],
  wanted: string | null | undefined,
): Language | undefined {
  return languages
    .filter(({ tag }) => new RegExp(`^${tag}(?![a-z])`, "i").test(wanted ?? ""))
    .sort((a, b) => b.tag.length - a.tag.length)[0];
}
