// The boards in the shopper's page, against the real server.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { after, afterEach, test } from "node:test";
import type { BrowserContextOptions, Frame, Page } from "playwright-core";
import { assertAccessible, type Json, launch, phone, solveLink, startGame, startServer, tapPairs } from "../harness.ts";
import { cell, contents, drag, find, spoken, stillPicture } from "./look.ts";

const server = await startServer();
const browser = await launch();
const shop = createServer((request, response) => {
  response.setHeader("Content-Type", "text/html");
  response.end(`<!doctype html><meta name="viewport" content="width=device-width"><body style="padding:900px 0">
    <iframe src="${server.url}/c${request.url}" width="350" height="620"></iframe>`);
}).listen(0, "127.0.0.1");
await once(shop, "listening");
const shopUrl = `http://localhost:${(shop.address() as AddressInfo).port}`;

afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(async () => {
  await browser.close();
  shop.close();
  await server.stop();
});

const games = {
  corners: { kind: "link", paths: "around", map: ["ACCCCCCA", "CCCCCCCC", "CCCCCCCC", "CCCCCCCC", "BCCCCCCB"] },
  sprint: { kind: "link", preset: "sprint" },
  // No order of play leads to a dead end here, so hints cannot cause a rearrangement.
  hints: { kind: "link", paths: "inside", map: ["ABBA", "CDDC", "EFFE", "GHHG"], hints: 2, hint_penalty: "5s" },
  threes: { kind: "threes", rules: "classic", max_moves: 6 },
};
for (const [id, game] of Object.entries(games)) {
  const reward = { tiers: [{ id: "thanks", percent_off: 10, stock: 100 }] };
  await server.putCampaign({ id, game, reward, embed_origins: [shopUrl], limits: { min_move_time: "1ms" } });
}

const plainPhone = { ...phone, deviceScaleFactor: 1 };

async function open(id: string, screen: BrowserContextOptions): Promise<Page> {
  const page = await (await browser.newContext(screen)).newPage();
  await page.goto(`${server.url}/c/${id}`, { waitUntil: "networkidle" });
  return page;
}

/** The log that the page posts while `play` runs, and what the server makes of it. */
async function verdict(page: Page, play: () => Promise<unknown>): Promise<{ moves: Json[]; result: Json }> {
  const [response] = await Promise.all([
    page.waitForResponse((reply) => reply.url().endsWith("/results") && reply.request().method() === "POST"),
    play(),
  ]);
  assert.ok(response.ok(), await response.text());
  return { moves: response.request().postDataJSON().moves, result: await response.json() };
}

const APPLE = { colour: "#f5424b", cells: [0, 7] };
const STAR = { colour: "#ffcb1f", cells: [32, 39] };

/** Taps two corner tiles where their pixels are, without asking the grid where it thinks they are. */
async function tapCorners(page: Page, scope: Page | Frame, { colour, cells }: typeof APPLE): Promise<void> {
  await stillPicture(scope);
  const spots = await find(scope, colour);
  assert.equal(spots.length, 2);
  const touch = await page.evaluate(() => navigator.maxTouchPoints > 0);
  for (const { x, y } of spots) await (touch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
  for (const index of cells) await cell(scope, index).and(scope.getByLabel("empty")).waitFor();
}

for (const [width, height, ratio, rows] of [
  [320, 568, 2, 8],
  [390, 760, 3, 8],
  [412, 780, 2.625, 8],
  [1280, 800, 1, 5],
  [1440, 900, 1.5, 5],
]) {
  test(`corner tiles are sharp and take taps at ${width} × ${height}, pixel ratio ${ratio}`, async () => {
    const mobile = width < 1000;
    const screen = { viewport: { width, height }, deviceScaleFactor: ratio, hasTouch: mobile, isMobile: mobile };
    const page = await open("corners", screen);
    await page.evaluate(() => scrollTo(0, 150));
    await startGame(page);
    await tapCorners(page, page, APPLE);
    await tapCorners(page, page, STAR);
    assert.equal(await page.getByRole("row").count(), rows);
    const stretch = await page.$eval(
      ".pg canvas",
      (canvas: HTMLCanvasElement) => canvas.getBoundingClientRect().width * devicePixelRatio - canvas.width,
    );
    assert.ok(Math.abs(stretch) < 0.1, `The canvas is stretched by ${stretch} device pixels.`);
  });
}

test("a game goes on when the phone is turned, and the board turns with it", async () => {
  const page = await open("corners", phone);
  await startGame(page);
  await tapCorners(page, page, APPLE);
  assert.equal(await page.getByRole("row").count(), 8);
  await page.setViewportSize({ width: 760, height: 340 });
  await page.getByRole("row").nth(5).waitFor({ state: "detached" });
  await tapCorners(page, page, STAR);
});

async function embed(id: string): Promise<[Page, Frame]> {
  const page = await (await browser.newContext(plainPhone)).newPage();
  await page.goto(`${shopUrl}/${id}`, { waitUntil: "networkidle" });
  await page.locator("iframe").scrollIntoViewIfNeeded();
  return [page, page.frames()[1]];
}

test("corner tiles take taps in another site's iframe, as that site scrolls", async () => {
  const [page, frame] = await embed("corners");
  await startGame(frame);
  await tapCorners(page, frame, APPLE);
  await page.evaluate(() => scrollBy(0, 37));
  await tapCorners(page, frame, STAR);
});

function solveSquare(names: readonly string[]) {
  const cells = names.map((name) => (name === "empty" ? 0 : names.indexOf(name) + 1));
  const side = Math.sqrt(cells.length);
  return solveLink({ rows: side, cols: side, paths: "inside", cells });
}

/** Presses arrow keys until the focus is on a cell of a square board. */
async function walkTo(page: Page, target: number, side: number): Promise<void> {
  const from = Number(await page.locator(":focus").getAttribute("data-cell"));
  const [across, down] = [(target % side) - (from % side), Math.floor(target / side) - Math.floor(from / side)];
  for (let step = 0; step < Math.abs(across); step++)
    await page.keyboard.press(across < 0 ? "ArrowLeft" : "ArrowRight");
  for (let step = 0; step < Math.abs(down); step++) await page.keyboard.press(down < 0 ? "ArrowUp" : "ArrowDown");
}

test("link is won by keyboard alone, from what a screen reader is told", async () => {
  const page = await open("sprint", {});
  await page.locator("[data-action=start]").press("Enter");
  await page.locator("[data-cell]:focus").waitFor();
  await assertAccessible(page);
  assert.notEqual(await page.$eval(":focus", (focused) => getComputedStyle(focused).boxShadow), "none");
  const names = await contents(page);
  await page.keyboard.press("PageUp");
  assert.equal(
    await page.locator(":focus").getAttribute("data-cell"),
    `${names.findLastIndex((name) => name !== "empty")}`,
  );
  const { moves, result } = await verdict(page, async () => {
    for (const [a, b] of solveSquare(names)) {
      await walkTo(page, a, 7);
      await page.keyboard.press("Enter");
      assert.equal(await spoken(page), `Picked ${names[a]}.`);
      await walkTo(page, b, 7);
      await page.keyboard.press("Space");
    }
  });
  assert.equal(moves.length, 10);
  assert.equal(result.reward.tier, "thanks");
});

test("hints show legal pairs, run out, and cost the time that the button says", async () => {
  const page = await open("hints", plainPhone);
  await startGame(page);
  const button = page.getByRole("button", { name: "Hint" });
  assert.match(await button.innerText(), /\+5 s\s2 left/);
  for (const left of [7, 6]) {
    await button.tap();
    const places = [...(await spoken(page)).matchAll(/row (\d), column (\d)/g)];
    const [a, b] = places.map(([, row, col]) => (Number(row) - 1) * 4 + Number(col) - 1);
    await tapPairs(page, [[a, b]], 0);
    assert.match(await spoken(page), new RegExp(`${left} pairs left`));
  }
  assert.ok(await button.isDisabled());
  await page.keyboard.press("h");

  const pairs = solveSquare(await contents(page));
  const { moves, result } = await verdict(page, () => tapPairs(page, pairs, 0));
  assert.equal(moves.filter((move) => move.hint).length, 2);
  assert.equal(result.penalty_ms, 10_000);
});

const SWIPES = { left: [-70, 8], up: [8, -70], down: [-8, 70], right: [70, -8] };
const inputs: Record<string, (page: Page, direction: string) => Promise<void>> = {
  keys: (page, direction) => page.keyboard.press(`Arrow${direction[0].toUpperCase()}${direction.slice(1)}`),
  buttons: (page, direction) => page.getByRole("button", { name: `Slide ${direction}` }).tap(),
  swipes: async (page, direction) => (await drag(page, ...(SWIPES[direction] as [number, number])))(),
};

for (const [name, slide] of Object.entries(inputs)) {
  test(`Threes is played to its limit by ${name}`, async () => {
    const page = await open("threes", plainPhone);
    const board = await startGame(page);
    assert.equal(await page.textContent(".pg-next b"), `${board.next}`);
    const made: string[] = [];
    const { moves } = await verdict(page, async () => {
      for (let turn = 0; made.length < 6; turn++) {
        const direction = Object.keys(SWIPES)[turn % 4];
        if (await page.locator(`[data-dir=${direction}]`).isDisabled()) continue;
        await slide(page, direction);
        made.push(direction);
        if (made.length < 6) await page.locator(".pg-moves", { hasText: `${6 - made.length}` }).waitFor();
      }
    });
    assert.deepEqual(
      moves.map((move) => move.dir),
      made,
    );
  });
}

test("a swipe on an embedded Threes board does not scroll the shop's page", async () => {
  const [page, frame] = await embed("threes");
  const scrolled = () => page.evaluate(() => scrollY);
  await startGame(frame);
  const before = await scrolled();
  for (const y of [-90, 90, 90]) {
    await (await drag(page, 0, y, frame))();
    await stillPicture(frame);
    assert.equal(await scrolled(), before);
  }
  assert.notEqual(await frame.textContent(".pg-moves"), "6");
});

test("the Threes lesson is shown until the player has made a merge", async () => {
  const page = await open("threes", plainPhone);
  await page.getByText("From 3, twins add up").waitFor();
  await assertAccessible(page);
  await server.putCampaign({
    id: "endless",
    game: { kind: "threes" },
    reward: { tiers: [{ id: "thanks", percent_off: 10 }] },
  });
  await page.goto(`${server.url}/c/endless`, { waitUntil: "networkidle" });
  await startGame(page);
  await assertAccessible(page);
  for (let turn = 0; !(await spoken(page)).includes("Made") && turn < 40; turn++) {
    await page.keyboard.press(["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"][turn % 4]);
  }
  await page.goto(`${server.url}/c/threes`, { waitUntil: "networkidle" });
  await page.locator(".pg canvas").waitFor();
  assert.equal(await page.locator(".pg-lesson").count(), 0);
});
