// The shop's own pictures on the real page.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { startGame } from "../harness.ts";
import { dist, staticHost, tinyGame, useShop } from "../play-kit.ts";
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

test("a game that is resumed is drawn as it was left", async (t) => {
  const page = await shop.phone(t);
  await pickOne(page, (await withPhoto(page)).url);
  assert.equal((await find(page, PHOTO)).length, 2);
  await page.tap('[data-cell="2"]');
  await page.waitForTimeout(600);
  const left = await stillPicture(page);
  await page.reload();
  await page.waitForSelector("[data-view=playing] .pg canvas");
  assert.ok((await stillPicture(page)) === left);
});

test("the page draws pictures from another origin", async (t) => {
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
  const apart = await difference(page, usual, await page.getByRole("grid").screenshot());
  assert.ok(apart < 0.001, `${apart}`);
});
