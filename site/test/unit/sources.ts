import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "../../..");

/** The text of each file that matches a pattern, by its path from `folder`. Go's test files are left out. */
export function sources(folder: string, pattern: string): Map<string, string> {
  const cwd = join(root, folder);
  const paths = globSync(pattern, { cwd }).filter((path) => !path.endsWith("_test.go"));
  if (paths.length === 0) throw new Error(`No file in ${folder} matches ${pattern}.`);
  return new Map(paths.map((path) => [path, readFileSync(join(cwd, path), "utf8")]));
}
