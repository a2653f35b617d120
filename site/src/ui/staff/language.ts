import type { Language } from "../../games/kit/game.ts";
import { locale as localeOf } from "../../i18n/format.ts";
import { recall, remember } from "./saved.ts";

let current: Language = recall<Language>("staff.language") ?? (navigator.language.startsWith("zh") ? "zh" : "en");

export const language = (): Language => current;

/** The tag for Intl and for the lang attribute. */
export const locale = (): string => localeOf(current);

/** The caller renders the page again. */
export function setLanguage(next: Language): void {
  current = next;
  remember("staff.language", next);
}

/** Both wordings stand side by side where they are used, so that neither can be missing. */
export const t = (en: string, zh: string): string => (current === "zh" ? zh : en);
