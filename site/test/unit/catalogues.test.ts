import assert from "node:assert/strict";
import { test } from "node:test";
import { isPhrase, written } from "../../catalogues.mjs";
import { matchLanguage } from "../../src/i18n/catalogue.ts";
import type { Json } from "../harness.ts";

/** The placeholders of every phrase, by its path. {tenths} is another way to word {percent}. */
function placeholders(section: Json, path = ""): [string, string[]][] {
  if (!isPhrase(section)) return Object.entries(section).flatMap(([key, each]) => placeholders(each, `${path}/${key}`));
  const text = JSON.stringify(section).replaceAll("{tenths}", "{percent}");
  return [[path, [...new Set(text.match(/\{\w+\}/g))].sort()]];
}

for (const tag of Object.keys(written)) {
  test(`the catalogue ${tag} has a locale, a direction, and the keys and placeholders of English`, () => {
    const { locale, direction } = written[tag];
    assert.deepEqual(Intl.PluralRules.supportedLocalesOf(locale), [locale]);
    assert.match(direction, /^(ltr|rtl)$/);
    assert.deepEqual(Object.fromEntries(placeholders(written[tag])), Object.fromEntries(placeholders(written.en)));
  });
}

test("a tag is served by the most exact language there is", () => {
  const languages = [{ tag: "en" }, { tag: "zh" }, { tag: "zh-TW" }];
  const served = ["EN-gb", "zh-CN", "zh-tw", "enm", "", null].map((wanted) => matchLanguage(languages, wanted)?.tag);
  assert.deepEqual(served, ["en", "zh", "zh-TW", undefined, undefined, undefined]);
});
