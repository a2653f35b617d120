// Chooses a page's language, and loads its catalogue.
import { rewriteAddress } from "../ui/address.ts";
import { type Catalogue, matchLanguage } from "./catalogue.ts";

export interface Language extends Pick<Catalogue, "tag" | "name" | "locale"> {
  /** Where the build has published its catalogue, relative to the page. */
  readonly address: string;
}

/** The build defines this as every language that has a catalogue, English first. */
declare const LANGUAGES: readonly [Language, ...Language[]];
export const languages = LANGUAGES;

/** A catalogue that takes longer than this to load must not keep the shopper from playing. */
const timeoutMs = 4000;

const languageFor = (tag: string): Language => matchLanguage(languages, tag) ?? languages[0];

/** `?lang=`, else the campaign's language, else the browser's. The server's pages.language makes the same choice. */
export function chooseLanguage(campaignLanguage?: string): Language {
  const asked = matchLanguage(languages, new URLSearchParams(location.search).get("lang"));
  return asked ?? languageFor(campaignLanguage ?? navigator.language);
}

/** The language that the switch offers. */
export const nextLanguage = ({ tag }: Catalogue): Language =>
  languages[languages.indexOf(languageFor(tag)) + 1] ?? languages[0];

/** The catalogue that came with a shopper's page. A cache or a static host may have sent another than was wanted. */
export const inlinedCatalogue = (): Catalogue => JSON.parse(document.getElementById("catalogue")?.textContent ?? "");

export async function fetchCatalogue(tag: string): Promise<Catalogue> {
  return (await fetch(languageFor(tag).address)).json();
}

/** The catalogue for a language, or the `current` one if that cannot be loaded. */
export async function loadCatalogue({ tag }: Language, current: Catalogue): Promise<Catalogue> {
  const known = [current, inlinedCatalogue()].find((catalogue) => catalogue.tag === tag);
  if (known) return known;
  const timeout = new Promise<Catalogue>((resolve) => setTimeout(resolve, timeoutMs, current));
  return Promise.race([fetchCatalogue(tag).catch(() => current), timeout]);
}

/** Loads the next language. The address has it at once, so that a reload during the wait keeps it. */
export async function switchLanguage(current: Catalogue): Promise<Catalogue> {
  const note = (tag: string) => rewriteAddress((url) => url.searchParams.set("lang", tag));
  const next = nextLanguage(current);
  note(next.tag);
  const catalogue = await loadCatalogue(next, current);
  note(catalogue.tag); // the current one again, if the next could not be loaded
  return catalogue;
}

export function setPageLanguage({ locale, direction }: Catalogue): void {
  document.documentElement.lang = locale;
  document.documentElement.dir = direction;
}
