import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";

const root = join(import.meta.dirname, "../../..");

/** A Markdown file without its code blocks, where a `#` starts no heading. */
const prose = (path: string): string => readFileSync(path, "utf8").replace(/^ *```[\s\S]*?^ *```/gm, "");

/** The anchors that GitHub gives to a file's headings. */
function anchors(path: string): string[] {
  return [...prose(path).matchAll(/^#+ (.+)$/gm)].map(([, title = ""]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

test("every relative link and anchor in the manual resolves", () => {
  const pages = globSync(["README.md", "docs/**/*.md", "examples/*/README.md"], { cwd: root });
  assert.ok(pages.length > 20, "the pages were not found");
  const broken: string[] = [];
  for (const page of pages) {
    const from = join(root, page);
    for (const [, link = ""] of prose(from).matchAll(/\]\((?!https?:)([^)]+)\)/g)) {
      const [file, anchor] = link.split("#");
      const target = file ? resolve(dirname(from), file) : from;
      if (!existsSync(target) || (anchor && !anchors(target).includes(anchor))) broken.push(`${page}: ${link}`);
    }
  }
  assert.deepEqual(broken, []);
});
