import assert from "node:assert/strict";
import { test } from "node:test";
import { gamesInConsole, isPhrase, written } from "../../catalogues.mjs";
import { matchLanguage } from "../../src/i18n/catalogue.ts";
import type { Json } from "../harness.ts";

/** The placeholders of every phrase, by its path. {tenths} is another way to word {percent}. */
function placeholders(section: Json, path = ""): [string, string][] {
  if (!isPhrase(section)) return Object.entries(section).flatMap(([key, each]) => placeholders(each, `${path}/${key}`));
  const text = JSON.stringify(section).replaceAll("{tenths}", "{percent}");
  return [[path, [...new Set(text.match(/\{\w+\}/g))].sort().join()]];
}

/** English has no `server.` phrases, because the server sends English. Other tests hold the Chinese ones to the server's. */
const serverPaths = placeholders(written.zh).flatMap(([path]) => (path.includes("/server.") ? path : []));

/** This hint is empty in a language that does not give discounts in tenths. */
const onlyForTenths = "/console/editor.percentHint";

/** A language may leave out the staff's pages, and a game that has not been translated yet. */
function mayLack(catalogue: Json, path: string): boolean {
  const [, section, key] = path.split("/");
  const untranslated = Object.keys(written.en.games).filter((game) => !catalogue.games?.[game]);
  if (section === "games") return untranslated.includes(key);
  const ofGames = untranslated.flatMap((game) => Object.keys(gamesInConsole[game]));
  return (section !== "shopper" && !catalogue[section]) || (section === "console" && ofGames.includes(key));
}

for (const tag of Object.keys(written)) {
  test(`the catalogue ${tag} has a locale, a direction, and the keys and placeholders of English`, () => {
    const { locale, direction } = written[tag];
    assert.deepEqual(Intl.PluralRules.supportedLocalesOf(locale), [locale]);
    assert.match(direction, /^(ltr|rtl)$/);
    const [own, english] = [new Map(placeholders(written[tag])), new Map(placeholders(written.en))];
    const faults = {
      missing: [...english.keys(), ...(tag === "en" ? [] : serverPaths)].filter(
        (path) => !own.has(path) && !mayLack(written[tag], path),
      ),
      unknown: [...own.keys()].filter((path) => !english.has(path) && !serverPaths.includes(path)),
      otherValues: [...own.keys()].filter(
        (path) => english.has(path) && own.get(path) !== english.get(path) && path !== onlyForTenths,
      ),
    };
    assert.deepEqual(faults, { missing: [], unknown: [], otherValues: [] });
  });
}

test("a tag is served by the most exact language there is", () => {
  const languages = [{ tag: "en" }, { tag: "zh" }, { tag: "zh-TW" }];
  const served = ["EN-gb", "zh-CN", "zh-tw", "enm", "", null].map((wanted) => matchLanguage(languages, wanted)?.tag);
  assert.deepEqual(served, ["en", "zh", "zh-TW", undefined, undefined, undefined]);
});
