// Reads the catalogues in src/i18n/catalogues, for the build and the tests. A file's name is its language's tag.
import { globSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** The JSON files that match a pattern, each under the name that `nameOf` gives its path. */
function readAll(pattern, nameOf) {
  const paths = globSync(pattern, { cwd: import.meta.dirname }).sort();
  const read = (path) => JSON.parse(readFileSync(join(import.meta.dirname, path), "utf8"));
  return Object.fromEntries(paths.map((path) => [nameOf(path), read(path)]));
}

/** The catalogues as they are written, by tag. Each game keeps its English words in its own folder. */
export const written = readAll("src/i18n/catalogues/*.json", (path) => basename(path, ".json"));
written.en.games = readAll("src/games/*/en.json", (path) => basename(dirname(path)));

/** A phrase is a string, or an object of plural forms, which always has `other`. */
export const isPhrase = (value) => typeof value === "string" || "other" in value;

function withFallback(own, english) {
  if (isPhrase(english)) return own ?? english;
  return Object.fromEntries(Object.entries(english).map(([key, value]) => [key, withFallback(own?.[key], value)]));
}

/** The catalogues as pages get them, by tag, with English in the place of any missing phrase. */
export const catalogues = Object.fromEntries(
  Object.entries(written).map(([tag, own]) => [tag, { tag, ...withFallback(own, written.en) }]),
);
