// The language that a staff page is shown in, and its phrases.
import { catalogues, defaultLanguage } from "../../i18n/staff/index.ts";
import { type Phrase, type Translate, translator, type Values } from "../../i18n/translator.ts";
import { recall, remember } from "./storage.ts";

type Language = keyof typeof catalogues;
type SharedKey = keyof (typeof catalogues)[typeof defaultLanguage];
type Catalogues<Key extends string> = Record<typeof defaultLanguage, Record<Key, Phrase>> &
  Partial<Record<Language, Record<string, Phrase>>>;

export const languages = Object.keys(catalogues) as Language[];

/** A language's name in that language. */
export const languageName = (code: Language): string => catalogues[code]["language.name"];

const supported = (tag?: string | null) => languages.find((code) => tag?.startsWith(code));

let current = supported(recall<string>("staff.language")) ?? supported(navigator.language) ?? defaultLanguage;

export const language = (): Language => current;

/** The tag for Intl and for the lang attribute. */
export const locale = (): string => catalogues[current]["language.locale"];

/** Ignores a language that has no catalogue. The caller renders the page again. */
export function setLanguage(tag: string | null): void {
  const next = supported(tag);
  if (!next) return;
  current = next;
  remember("staff.language", next);
}

const phrases = Object.fromEntries(languages.map((code) => [code, {}])) as Record<Language, Record<string, Phrase>>;

const translate: Translate<string> = (key, values) => translator(locale(), phrases[current])(key, values);

/** Adds a set of catalogues to the page's phrases, and returns a translator for its keys and the shared ones. */
export function addCatalogues<Key extends string>(set: Catalogues<Key>): Translate<Key | SharedKey> {
  for (const code of languages) Object.assign(phrases[code], set[code] ?? set[defaultLanguage]);
  return translate;
}

export const t = addCatalogues(catalogues);

/**
 * Words a key that is made from one of the server's codes, if this language has a phrase for it. The server's values
 * come as a list, and stand in the phrase as {0}, {1} and so on. English has no `server.` keys, because the server
 * sends those sentences in English.
 */
export function phrase(key: string, values?: Values | readonly string[] | null): string | undefined {
  return key in phrases[current] ? translate(key, { ...values } as Values) : undefined;
}

/** The name for one of the server's codes, such as `named("flag", "very_fast")`. An unknown code is shown as it is. */
export const named = (group: string, code: string): string => phrase(`${group}.${code}`) ?? code;

/** Joins whole sentences, and leaves out any that is empty. */
export const sentences = (...all: unknown[]): string => all.filter(Boolean).join(t("separator.sentences"));
