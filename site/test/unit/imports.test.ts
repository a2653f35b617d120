// The layers of site/src. Imports of types count too, which is why this reads the sources and not a bundle.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { sources } from "./sources.ts";

const imports = new Map(
  [...sources("site/src", "**/*.{ts,tsx}")].map(([file, text]) => [
    file,
    [...text.matchAll(/\b(?:from |import |import\()"(\.[^"]+)"/g)].map(([, path]) => join(dirname(file), path)),
  ]),
);

test("no module imports itself, however indirectly", () => {
  const checked = new Set<string>();
  function visit(file: string, chain: string[]) {
    assert.ok(!chain.includes(file), `There is a cycle: ${[...chain.slice(chain.indexOf(file)), file].join(" → ")}`);
    if (checked.has(file)) return;
    for (const next of imports.get(file) ?? []) visit(next, [...chain, file]);
    checked.add(file);
  }
  for (const file of imports.keys()) visit(file, []);
});

test("an app's modules are imported only by that app", () => {
  const appOf = (file: string) => /^apps\/([^/]+)/.exec(file)?.[1];
  const crossings = [...imports].flatMap(([file, targets]) =>
    targets.filter((target) => appOf(target) && appOf(target) !== appOf(file)).map((target) => `${file} → ${target}`),
  );
  assert.deepEqual(crossings, []);
});
