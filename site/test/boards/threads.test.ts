// Which thread draws the board, and that a shopper cannot tell.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { startGame, tapPairs, WEB_VIEW } from "../harness.ts";
import { dist, staticHost, stillPhone, tinyGame, useShop } from "../play-kit.ts";
import { contents, difference, find, stillPicture } from "./look.ts";

const shop = useShop();
const PHOTO = "#123456";

/** A campaign whose first picture is a plain photo, larger than any tile. */
async function withPhoto(page: Page) {
  const bytes = await page.evaluate(async (colour) => {
    const pen = new OffscreenCanvas(1200, 800).getContext("2d");
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1200, 800);
    return [...new Uint8Array(await (await pen.canvas.convertToBlob()).arrayBuffer())];
  }, PHOTO);
  const { hash } = await shop.server.api("POST", "/admin/pictures", new Uint8Array(bytes));
  return shop.campaign({ game: tinyGame, brand: { tiles: [hash] } });
}

/** Starts the game, picks a tile, and returns what the board then looks like. */
async function pickOne(page: Page, url: string): Promise<Buffer> {
  await page.goto(url);
  await startGame(page);
  await page.tap('[data-cell="3"]');
  await stillPicture(page);
  assert.deepEqual(await contents(page), ["picture 1", "picture 1", "star", "star"]);
  return page.getByRole("grid").screenshot();
}

const drawnByWorker = (page: Page) =>
  page.$eval(".pg canvas", (canvas: HTMLCanvasElement) => {
    try {
      return !canvas.getContext("2d");
    } catch {
      return true;
    }
  });

test("Chromium draws in a worker, which ends with the game", async (t) => {
  const page = await shop.phone(t);
  await pickOne(page, (await withPhoto(page)).url);
  assert.equal(await drawnByWorker(page), true);
  assert.equal((await find(page, PHOTO)).length, 2);
  const [worker, ...others] = page.workers();
  assert.deepEqual(others, []);
  await page.tap('[data-cell="2"]');
  await Promise.all([new Promise((closed) => worker.once("close", closed)), tapPairs(page, [[0, 1]])]);
});

test("a game that is resumed is drawn as it was left", async (t) => {
  const page = await shop.phone(t);
  await pickOne(page, (await withPhoto(page)).url);
  await page.tap('[data-cell="2"]');
  await page.waitForTimeout(600);
  const left = await stillPicture(page);
  await page.reload();
  await page.waitForSelector("[data-view=playing] .pg:not(:has(.pg-cover))");
  assert.equal(await drawnByWorker(page), true);
  assert.ok((await stillPicture(page)) === left);
});

const obstacles: Record<string, (page: Page) => Promise<unknown>> = {
  "in Safari or Firefox": (page) => page.addInitScript("delete Navigator.prototype.userAgentData"),
  "in an Android web view": (page) =>
    page.addInitScript(`Object.defineProperty(navigator, "userAgent", { value: "${WEB_VIEW}" })`),
  "when the worker never answers": (page) => page.addInitScript("Worker = class { terminate() {} }"),
  "when the host's policy forbids workers": (page) =>
    page.route("**/c/*", async (route) => {
      const response = await route.fetch();
      await route.fulfill({
        response,
        headers: { "Content-Type": "text/html", "Content-Security-Policy": "child-src 'none'" },
      });
    }),
};

for (const [name, obstruct] of Object.entries(obstacles)) {
  test(`the page draws the same board itself ${name}`, async (t) => {
    const [usual, page] = [await shop.phone(t), await shop.browser.newPage(stillPhone)];
    t.after(() => page.close());
    const { url } = await withPhoto(usual);
    await obstruct(page);
    const apart = await difference(usual, await pickOne(usual, url), await pickOne(page, url));
    assert.ok(apart < 0.001, `${apart}`);
    assert.deepEqual([await drawnByWorker(page), await page.locator("canvas").count()], [false, 1]);
  });
}

test("the page draws pictures from another origin, which a worker may not be given", async (t) => {
  const page = await shop.phone(t);
  const { id, url } = await withPhoto(page);
  const usual = await pickOne(page, url);
  const shell = (await readFile(`${dist}/play/index.html`, "utf8")).replace(
    'content=""',
    `content="${shop.server.url}"`,
  );
  await page.goto(`${await staticHost(t, { "/files/play/": shell })}/files/play/?campaign=${id}`);
  await startGame(page);
  await page.tap('[data-cell="3"]');
  await page.waitForTimeout(600);
  assert.equal(await drawnByWorker(page), false);
  const apart = await difference(page, usual, await page.getByRole("grid").screenshot());
  assert.ok(apart < 0.001, `${apart}`);
});
