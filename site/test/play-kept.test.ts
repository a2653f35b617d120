// Nothing that a shopper has won is lost, and nothing that the page shows is false.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, solveLink, startGame, tapPairs } from "./harness.ts";
import {
  action,
  claim,
  limits,
  loseReplies,
  noonZone,
  notice,
  see,
  setClockAhead,
  tinyGame,
  useShop,
  win,
} from "./play-kit.ts";

const shop = useShop();
const tiers = (...list: object[]) => ({ reward: { tiers: list } });
const level = (...list: object[]) => ({ game: tinyGame, ...tiers(...list) });
const playing = "[data-view=playing]";

/** Waits for the board, which may come after repeats, and clears it. `tinyGame` has its pairs in the same places each time. */
async function clear(page) {
  await page.waitForSelector(playing);
  await page.waitForFunction(() => !document.querySelector(".tap-guard"));
  await tapPairs(
    page,
    [
      [0, 1],
      [2, 3],
    ],
    10,
  );
}

/** Loses a reply for longer than `grace`, in a campaign where that would cost the prize. */
const lostMs = 5000;
const race = [
  { id: "fast", within: "3s", percent_off: 30 },
  { id: "slow", percent_off: 5 },
];

test("when level 2's prize goes before the claim, level 1's is offered", async (t) => {
  const levels = [level({ id: "one", percent_off: 10 }), level({ id: "two", percent_off: 20, stock: 1 })];
  const { id, url } = await shop.campaign({ levels });
  const page = await shop.visit(t, url);
  await win(page);
  await win(page, "next-level");
  await see(page, "Claim 20% off");
  await shop.rival(id, { level: 2 });
  await page.click(action("claim"));
  await see(page, /That prize has run out.*Claim 10% off/);
  await claim(page);
  assert.equal(await page.innerText(".prize"), "10% off");
});

test("an untimed win outlasts a better timed one, which returns with new stock", async (t) => {
  const { id, url } = await shop.campaign({
    ...tiers({ id: "fast", percent_off: 20, stock: 1 }),
    untimed: tiers({ id: "calm", percent_off: 10 }),
  });
  const page = await shop.visit(t, url);
  await win(page, "untimed");
  await page.click(action("home"));
  await win(page);
  await shop.rival(id);
  await page.reload();
  await see(page, "Claim 10% off");
  await shop.server.api("PUT", `/admin/campaigns/${id}/stock/fast`, { stock: 2 });
  await page.reload();
  await see(page, "Claim 20% off");
});

test("a shopper who may have two coupons can claim both wins", async (t) => {
  const page = await shop.visit(t, (await shop.campaign({ limits: { ...limits, coupons_per_player: 2 } })).url);
  await win(page);
  await win(page, "again");
  const first = await claim(page);
  await page.click(action("home"));
  assert.notEqual(await claim(page), first);
});

test("a Start whose replies are all lost gives a fresh game for the last play, even after a reload", async (t) => {
  const page = await shop.visit(t, (await shop.campaign({ limits: { ...limits, plays_per_day: 2 } })).url);
  await startGame(page);
  await page.dblclick(action("give-up"));
  const sent = await loseReplies(page, "plays", { count: 3 });
  await page.click(action("start"));
  await page.waitForSelector(notice("offline"));
  await Promise.all([page.waitForResponse("**/me"), page.reload()]);
  await page.click(action("start"));
  await clear(page);
  await see(page, /You won!.*No plays left today/);
  assert.deepEqual(
    sent.map((body) => JSON.parse(body).redeal),
    [undefined, undefined, undefined, undefined, 1],
  );
});

for (const button of ["start", "next-level"]) {
  test(`after a lost reply to ${button}, the clock starts when the board appears`, async (t) => {
    const levels = button === "start" ? [level(...race)] : [level({ id: "one", percent_off: 1 }), level(...race)];
    const page = await shop.visit(t, (await shop.campaign({ levels })).url);
    if (button !== "start") await win(page);
    await loseReplies(page, "plays", { afterMs: lostMs });
    await page.click(action(button));
    const reply = page.waitForResponse("**/results");
    await clear(page);
    const { counted_ms, played_ms, reward } = await (await reply).json();
    assert.ok(counted_ms - played_ms < lostMs / 2, `${counted_ms} ms were counted for ${played_ms}`);
    await see(page, `Claim ${reward.percent_off_bp / 100}% off`);
  });
}

test("a result whose first reply is lost keeps its time", async (t) => {
  const page = await shop.visit(t, (await shop.campaign(tiers(...race))).url);
  const verdicts = [];
  await page.route("**/results", async (route) => {
    const response = await route.fetch();
    // The first is left unanswered until the page gives up on it.
    if (verdicts.push(await response.json()) > 1) await route.fulfill({ response });
  });
  await win(page);
  assert.deepEqual(verdicts, [verdicts[0], verdicts[0]]);
});

for (const games of [1, 2]) {
  test(`a claim for the first of ${games} games, whose replies are lost, shows its coupon after a reload`, async (t) => {
    const { id, url } = await shop.campaign();
    const page = await shop.visit(t, url);
    await win(page);
    if (games === 2) {
      await shop.campaign({ id, ...tiers({ id: "all", percent_off: 5 }) });
      await win(page, "again");
    }
    await loseReplies(page, "coupons", { count: 3 });
    await page.click(action("claim"));
    await page.waitForSelector(notice("offline"));
    await page.reload();
    const { items } = await shop.server.api("GET", `/admin/campaigns/${id}/coupons`);
    assert.deepEqual(
      [await page.innerText("[data-code]")],
      items.map(({ code }) => code),
    );
  });
}

test("a Wi-Fi login page in the place of a reply loses no game", async (t) => {
  const page = await shop.visit(t, (await shop.campaign()).url);
  await page.route("**/results", (route) => route.fulfill({ contentType: "text/html", body: "<h1>Log in</h1>" }), {
    times: 3,
  });
  await win(page, "start", action("retry"));
  await page.click(action("retry"));
  assert.ok(await claim(page));
});

for (const [name, fields] of Object.entries({
  daily_stock: tiers({ id: "all", percent_off: 10, daily_stock: 1 }),
  coupons_per_day: { limits: { ...limits, coupons_per_day: 1 } },
})) {
  test(`when ${name} is reached, the page says that it is for today, and keeps the win`, async (t) => {
    const { id, url } = await shop.campaign({ timezone: noonZone, ...fields });
    const page = await shop.visit(t, url, { timezoneId: noonZone });
    await win(page);
    await shop.rival(id);
    await page.click(action("claim"));
    await see(page, /gone for today.*Your win is kept. Come back from .*12:00 AM/);
    assert.equal(await page.locator(action("again")).count(), 0);
    await page.click(action("home"));
    await see(page, /Today’s coupons are gone.*play again from .*12:00 AM.*10% offgone for today.*Your win is kept/);
    await assertAccessible(page);
  });
}

test("a game keeps its own prizes through an edit and a reload", async (t) => {
  const { id, url } = await shop.campaign();
  const page = await shop.visit(t, url);
  await startGame(page);
  await shop.campaign({ id, game: { kind: "threes" }, ...tiers({ id: "all", percent_off: 40 }) });
  await page.reload();
  await page.waitForSelector(playing);
  assert.equal(await page.innerText(".price"), "10% off");
  await clear(page);
  await see(page, /You won!10% offTime/);
});

test("a page that was open during an edit plays for the new prize", async (t) => {
  const { id, url } = await shop.campaign();
  const page = await shop.visit(t, url);
  await shop.campaign({ id, ...tiers({ id: "all", percent_off: 40 }) });
  await startGame(page);
  assert.equal(await page.innerText(".price"), "40% off");
});

test("a contact is announced before the game, and not asked for once the campaign has stopped asking", async (t) => {
  const { id, url } = await shop.campaign({ lead: { field: "phone", required: true } });
  const page = await shop.visit(t, url);
  await see(page, "Winners must give a phone number.");
  await win(page);
  await shop.campaign({ id });
  await Promise.all([page.waitForResponse("**/me"), page.reload()]);
  await page.click(action("home"));
  assert.ok(await claim(page));
});

test("the consent that the form shows is the one stored", async (t) => {
  const lead = { field: "email", required: true };
  const { id, url } = await shop.campaign({ lead, texts: { zh: { consent: "同意接收邮件" } } });
  const page = await shop.visit(t, url);
  await win(page);
  await page.click(action("claim"));
  await page.getByLabel("Email").fill("mei@example.com");
  await page.getByLabel("同意接收邮件").check();
  await shop.campaign({ id, lead, texts: { en: { consent: "Other words" } } });
  const code = await claim(page, "submit");
  assert.equal((await shop.server.api("POST", "/admin/coupons/lookups", { code })).lead.consent_text, "同意接收邮件");
});

test("when only the untimed prize is left, that mode leads, and Start spends no play", async (t) => {
  const { id, url } = await shop.campaign({
    ...tiers({ id: "fast", percent_off: 30, stock: 1 }),
    untimed: tiers({ id: "calm", percent_off: 10 }),
  });
  const page = await shop.visit(t, url);
  await shop.rival(id);
  await page.click(action("start"));
  await page.locator(".call", { hasText: "Play without a clock for 10% off" }).waitFor();
  assert.equal(await page.locator(action("start")).count(), 0);
  await win(page, "untimed");
  await see(page, "4 plays left today");
});

test("a phone whose clock is wrong, or is put wrong, resumes its game and keeps its prize", async (t) => {
  const hour = 3_600_000;
  const page = await shop.phone(t);
  await setClockAhead(page, 3 * hour);
  await page.goto((await shop.campaign(tiers({ id: "fast", within: "5m", percent_off: 30 }))).url);
  await startGame(page);
  for (const hours of [3, -5, 30]) {
    await setClockAhead(page, hours * hour);
    await page.reload();
    await page.waitForSelector(playing);
  }
  await clear(page);
  await see(page, "Claim 30% off");
  await page.reload();
  assert.ok(await claim(page));
});

test("coming soon and sold out show the prizes, and lead to the shop", async (t) => {
  const page = await shop.phone(t);
  await page.goto((await shop.campaign({ starts: "2099-03-01", brand: { shop_url: "https://shop.example/tea" } })).url);
  await see(page, /Coming soon.*10% offjust finish/);
  assert.equal(await page.getAttribute("text=Visit the shop", "href"), "https://shop.example/tea");
  const coupon = { use_url: "https://shop.example/discount/{code}" };
  await page.goto((await shop.campaign({ coupon, ...tiers({ id: "all", percent_off: 10, stock: 0 }) })).url);
  await see(page, /All prizes are gone.*10% offall gone/);
  assert.equal(await page.getAttribute("text=Visit the shop", "href"), "https://shop.example/");
});

test("a guest who signs in keeps their win and their coupon, and gets no second one", async (t) => {
  const { url } = await shop.campaign();
  const page = await shop.visit(t, url);
  await win(page);
  const signedIn = `${url}?a#customer=${await shop.customer("c-1")}`;
  await Promise.all([page.waitForResponse("**/me"), page.goto(signedIn)]);
  const code = await claim(page);
  const elsewhere = await shop.visit(t, `${url}#customer=${await shop.customer("c-1")}`);
  assert.equal(await claim(elsewhere, "coupon"), code);
  await elsewhere.click(action("home"));
  await win(elsewhere);
  await see(elsewhere, "this one was for fun");
});

test("an expired sign-in is said, and the shopper is a guest only by choice", async (t) => {
  const { url } = await shop.campaign({ login_url: "https://shop.example/login" });
  const page = await shop.visit(t, `${url}#customer=${await shop.customer("c-1", { seconds: -1 })}`);
  await page.waitForSelector(notice("login_expired"));
  await page.reload();
  await see(page, /Your sign-in has expired.*Sign in to play/);
  await assertAccessible(page);
  await page.click(action("guest"));
  await win(page);
});

test("a tab that is picked up again learns what has changed", async (t) => {
  const { id, url } = await shop.campaign(tiers({ id: "all", percent_off: 10, stock: 0 }));
  const page = await shop.visit(t, url);
  const pickUp = () => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await page.waitForSelector(notice("sold_out"));
  await shop.server.api("PUT", `/admin/campaigns/${id}/stock/all`, { stock: 1 });
  await pickUp();
  await win(page);
  const code = await claim(page);
  await shop.server.api("POST", "/checkout/redemptions", { code, order_id: "1", amount_minor: 100, currency: "CNY" });
  await pickUp();
  await page.locator(".stamp", { hasText: "Used" }).waitFor();
});

test("a stale tab does not claim a lesser prize than another tab has won", async (t) => {
  const { id, url } = await shop.campaign();
  const first = await shop.visit(t, url);
  await win(first);
  await shop.campaign({ id, ...tiers({ id: "all", percent_off: 30 }) });
  const second = await first.context().newPage();
  await second.goto(url);
  await win(second, "again");
  await first.click(action("claim"));
  await see(first, "Claim 30% off");
  await claim(first);
  assert.equal(await first.innerText(".prize"), "30% off");
});

test("a reply to Start that is only slow is used, and no fresh board is asked for", async (t) => {
  const page = await shop.visit(t, (await shop.campaign()).url);
  const redeals = [];
  let answerFirst: () => void;
  await page.route("**/plays", async (route) => {
    // The first reply is held back until the page has sent the request again. The repeats are never answered.
    if (redeals.push(route.request().postDataJSON().redeal) > 1) return answerFirst();
    const repeated = new Promise<void>((done) => {
      answerFirst = done;
    });
    const [response] = await Promise.all([route.fetch(), repeated]);
    await route.fulfill({ response });
  });
  await page.click(action("start"));
  await page.waitForSelector(playing);
  assert.deepEqual(new Set(redeals), new Set([undefined]));
});

test("a second tab resumes the first one's game, and spends no play", async (t) => {
  const { url } = await shop.campaign();
  const first = await shop.visit(t, url);
  const second = await first.context().newPage();
  await second.goto(url);
  await startGame(first);
  await second.click(action("start"));
  await clear(second);
  await see(second, "4 plays left today");
});

test("a game and a prize that format 1 saved are resumed and claimed", async (t) => {
  const { id, url } = await shop.campaign({
    lead: { field: "email", required: true },
    limits: { ...limits, coupons_per_player: 2 },
  });
  const deal = (player?: string) => shop.server.api("POST", `/campaigns/${id}/plays`, { player });
  const won = await deal();
  const moves = solveLink(won.board).map(([a, b], i) => ({ t: i + 1, a, b }));
  const {
    play: _play,
    lead: _lead,
    ...best
  } = await shop.server.api("POST", "/results", { ticket: won.ticket, moves });
  const { player, ticket, board, plays_left, expires_at } = await deal(won.player);
  const round = { player, ticket, board, plays_left, level: 1, expires_at, startedAt: Date.now(), moves: [] };
  const origins = [
    {
      origin: shop.server.url,
      localStorage: [{ name: `playoff: ${id} `, value: JSON.stringify({ player, round, best }) }],
    },
  ];
  const page = await shop.visit(t, url, { storageState: { cookies: [], origins } });
  await clear(page);
  for (const email of ["mei@example.com", "li@example.com"]) {
    await page.click(action("claim"));
    await page.getByLabel("Email").fill(email);
    await page.getByRole("checkbox").check();
    await claim(page, "submit");
    await page.click(action("home"));
  }
  assert.equal(await page.locator(action("coupon")).count(), 2);
});
