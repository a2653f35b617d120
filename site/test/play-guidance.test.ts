// The page tells a shopper what is safe, what is final and which keys to press.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, startGame } from "./harness.ts";
import { action, claim, limits, see, tinyGame, useShop, win } from "./play-kit.ts";

const shop = useShop();
const first = { game: tinyGame, reward: { tiers: [{ id: "first", percent_off: 10 }] } };
/** One hint takes the clock past the prize. */
const race = {
  game: { ...tinyGame, hints: 1, hint_penalty: "5m" },
  reward: { tiers: [{ id: "fast", within: "4m", percent_off: 30 }] },
};

test("a shopper who runs out of time on a ladder is led back to the prize already won", async (t) => {
  const page = await shop.visit(t, (await shop.campaign({ levels: [first, race] })).url);
  await win(page);
  await startGame(page, action("next-level"));
  assert.equal(await page.locator(action("stop")).count(), 0);
  await page.getByRole("button", { name: "Hint" }).click();
  await page.locator(".counter", { hasText: /Time’s up.*You keep 10% off/ }).waitFor();
  await page.getByText("Time’s up. You keep 10% off").waitFor({ state: "attached" });
  await assertAccessible(page);
  await page.click(action("stop"));
  await claim(page);
  assert.equal(await page.innerText(".prize"), "10% off");
});

test("a shopper with nothing to keep is told only that time is up", async (t) => {
  const page = await shop.visit(t, (await shop.campaign(race)).url);
  await startGame(page);
  await page.getByRole("button", { name: "Hint" }).click();
  await page.locator(".counter", { hasText: /Time’s up.*No prize/ }).waitFor();
  assert.equal(await page.innerText(".exit"), "Give up");
});

test("in the middle of a climb the main button goes on, and Start says that it starts again", async (t) => {
  const page = await shop.visit(t, (await shop.campaign({ levels: [first, race] })).url);
  await win(page);
  await page.click(action("home"));
  assert.equal(await page.innerText(".call"), "Go on to level 2");
  assert.equal(await page.innerText(action("start")), "Start again from level 1");
  await assertAccessible(page);
  await win(page, "onward");
  await see(page, /Level 2 of 2.*4 plays left today/);
});

test("a result warns of the last claim, and of no other", async (t) => {
  const warning = /Once you claim, you cannot win another/;
  const page = await shop.visit(t, (await shop.campaign({ limits: { ...limits, coupons_per_player: 2 } })).url);
  await win(page);
  assert.doesNotMatch(await page.innerText(".card"), warning);
  await claim(page);
  await page.click(action("home"));
  await win(page);
  assert.match(await page.innerText(".card"), warning);
});

test("the rules list each game's keys once, except on a touch screen", async (t) => {
  const { url } = await shop.campaign({ levels: [first, race] });
  const desktop = await shop.visit(t, url, {
    viewport: { width: 1200, height: 800 },
    isMobile: false,
    hasTouch: false,
  });
  assert.match(await desktop.locator(".keys:visible").innerText(), /^Arrow keys move.*H asks for a hint\.$/);
  const phone = await shop.visit(t, url);
  await phone.getByText("How to play").waitFor();
  assert.equal(await phone.locator(".keys:visible").count(), 0);
});
