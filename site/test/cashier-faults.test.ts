// The till when replies are lost, taps are doubled, keys are replaced and others act on the same coupon.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "playwright-core";
import { isImplausible } from "../src/apps/cashier/plausible.ts";
import { doubleTap, type Fault, faults, pay, scan, settled, spoil } from "./cashier-kit.ts";
import { card, field, fill, inspect, openConsole, openPage, press, quick, see, winCoupon } from "./console-kit.ts";
import { type Json, launch, phone, type Server, startServer } from "./harness.ts";

let server: Server;
let browser: Browser;

before(async () => {
  [server, browser] = await Promise.all([startServer(), launch()]);
  await server.putCampaign({ ...quick, id: "shop", currency: "USD" });
});
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => Promise.all([browser?.close(), server?.stop()]));

const amountLabel = "Order amount before discount (USD)";
const newCode = async (id = "shop"): Promise<string> => (await winCoupon(server, id)).code;
const lookUp = (code: string) => server.api("POST", "/checkout/lookups", { code });
const newKey = (location: string) => server.api("POST", "/admin/keys", { name: location, scope: "cashier", location });
const recent = (page: Page) => page.locator(".sales .code").allTextContents();
const spend = (code: string, order_id: string, key?: string) =>
  server.api("POST", "/checkout/redemptions", { code, order_id, amount_minor: 6000, currency: "USD" }, key);

async function openTill(key?: Json): Promise<Page> {
  const page = await openPage(browser, `${server.url}/cashier/#key=${(key ?? (await newKey("North"))).key}`, phone);
  await field(page, "Coupon code").waitFor();
  return page;
}

async function secondTab(page: Page): Promise<Page> {
  const tab = await page.context().newPage();
  tab.on("dialog", (dialog) => dialog.accept());
  await tab.goto(page.url());
  await settled(tab);
  return tab;
}

/** Redeems a new coupon on an order of $60. */
async function sell(page: Page): Promise<string> {
  const code = await newCode();
  await pay(page, code, "60");
  await see(page.locator(".verdict.yes"), "$51.00");
  return code;
}

/** Redeems a coupon that soon expires. If it expires first, as on a busy machine, the next one lasts twice as long. */
async function sellBrief(page: Page, seconds = 1): Promise<string> {
  const id = `brief-${seconds}`;
  await server.putCampaign({ ...quick, id, currency: "USD", coupon: { valid_for: `${seconds}s` } });
  const code = await newCode(id);
  await scan(page, code);
  await see(page, code);
  if (await field(page, amountLabel).isVisible()) await scan(page, "60");
  await see(page.locator(".verdict"), /\$51\.00|Expired/);
  return (await lookUp(code)).status === "redeemed" ? code : sellBrief(page, seconds * 2);
}

/** Scans a code and types `early` while its lookup is under way. It returns once the amount is asked for. */
async function typeDuringLookup(page: Page, code: string, early: string): Promise<void> {
  const typed = Promise.withResolvers<void>();
  await page.route("**/checkout/lookups", (route) => typed.promise.then(() => route.continue()), { times: 1 });
  await scan(page, code);
  await page.keyboard.type(early);
  typed.resolve();
  await see(page, "Enter the amount to redeem");
}

async function setUp(page: Page, { key }: Json): Promise<void> {
  await page.goto("about:blank");
  await page.goto(`${server.url}/cashier/#key=${key}`);
}

test("a lost reply to Undo takes the green away, and is settled even after a reload", async () => {
  const page = await openTill();
  const code = await sell(page);
  await spoil(page, "rollbacks", "reply lost");
  await press(page, "Undo");
  await see(page.locator(".verdict.unsure"), "The sale may or may not have been undone.");
  assert.equal((await lookUp(code)).status, "active");
  await inspect(page, "cashier-undo-unsure");
  await page.reload();
  await press(page, "Try again");
  await see(page.locator(".verdict.undone"), "The customer can use the coupon again.");
});

test("Undo says what has become of an expired or reused coupon", async () => {
  const page = await openTill();
  const brief = await sellBrief(page);
  const reused = await sell(page);
  await spoil(page, "rollbacks", "reply lost");
  await press(page, "Undo");
  await see(page, "may or may not");
  await spend(reused, "web-1");
  await press(page, "Try again");
  await see(page.locator(".verdict.undone"), "The coupon has been spent, and is no longer usable.");
  assert.equal((await lookUp(reused)).status, "redeemed");

  await sleep(Math.max(0, Date.parse((await lookUp(brief)).expires_at) - Date.now()));
  await press(page, `Undo ${brief}`);
  await see(page.locator(".verdict.undone"), "The coupon has expired, and is no longer usable.");
});

test("a refused Undo is shown in view, and a key that replaces a revoked one can undo its sales", async () => {
  const old = await newKey("Harbour");
  const page = await openTill(old);
  const code = await sell(page);
  for (let i = 0; i < 3; i++) await sell(page);
  await setUp(page, await newKey("Harbour"));
  await page.setViewportSize({ width: 390, height: 420 });
  await press(page, `Undo ${code}`);
  await see(page.locator(".verdict.not-undone"), "It was made with another key.");
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.setViewportSize(phone.viewport);
  await inspect(page, "cashier-not-undone");

  await server.api("DELETE", `/admin/keys/${old.id}`);
  await press(page, `Undo ${code}`);
  await see(page, "The customer can use the coupon again.");
});

test("the green outlasts a lost connection, but not the till's key", async () => {
  const key = await newKey("Quay");
  const page = await openTill(key);
  const code = await sell(page);
  const recheck = () => page.evaluate(() => dispatchEvent(new Event("focus")));
  await spoil(page, "lookups", "request lost");
  await Promise.all([page.waitForEvent("requestfailed"), recheck()]);
  assert.equal(await page.textContent(".charge"), "$51.00");

  await server.api("DELETE", `/admin/keys/${key.id}`);
  await recheck();
  await see(page, "can no longer confirm its last sale");
  assert.equal(await page.locator(".verdict").count(), 0);
  await see(page.locator(".sales"), `${code} · $51.00`);
  await inspect(page, "cashier-revoked");
});

test("an amount that is begun while the code is being checked keeps its first digits", async () => {
  const page = await openTill();
  await typeDuringLookup(page, await newCode(), "12");
  await scan(page, "5");
  await see(page.locator(".verdict.yes"), "$125.00 − $18.75");
});

test("the end of a scan that is begun while the code is being checked is not taken for an amount", async () => {
  const [page, code] = [await openTill(), await newCode()];
  await typeDuringLookup(page, code, "96385");
  await scan(page, "074");
  await see(page, "Is the order really $96,385,074.00?");
  await press(page, "Cancel");

  await typeDuringLookup(page, code, "6W2R-2EVJ-R");
  await scan(page, "994");
  await see(page, "Type an amount such as 48.50.");
  assert.equal((await lookUp(code)).status, "active");
});

test("an order without an answer outlasts its key", async () => {
  const [old, code] = [await newKey("Pier"), await newCode()];
  const page = await openTill(old);
  await spoil(page, "redemptions", "reply lost");
  await pay(page, code, "60");
  await see(page, "No answer yet");
  await server.api("DELETE", `/admin/keys/${old.id}`);
  await press(page, "Try again");
  await see(page.locator(".verdict.unsure"), "This till's key has been revoked.");
  await setUp(page, await newKey("Pier"));
  await press(page, "Try again");
  await see(page.locator(".verdict.yes"), "$51.00");
});

test("the console replaces a till's key and undoes a sale, and the till's green goes", async () => {
  const till = await openTill(await newKey("Mall"));
  const page = await openConsole(browser, server, "/coupons");
  await till.clock.install();
  await till.reload();
  await settled(till);
  const code = await sell(till);
  await field(page, "Coupon code").fill(code);
  await press(page, "Find");
  await see(page, "Undo the redemption");
  await inspect(page, "console-undo");
  await press(page, "Undo the redemption");
  await see(page, "Usable");
  await till.clock.fastForward(5000);
  await see(till.locator(".verdict.undone"), "The customer can use the coupon again.");
  await till.clock.fastForward(300_000);
  await till.locator(".verdict").waitFor({ state: "detached" });

  const second = await sell(till);
  await page.goto(`${server.url}/console/#/keys`);
  await press(page, "Replace Mall");
  const link = await card(page, "Just made").locator(".copyable code").innerText();
  await see(card(page, "All keys").locator("tr", { hasText: "Mall" }), /^Revoked/);
  await inspect(page, "console-replace");
  await setUp(till, { key: new URLSearchParams(new URL(link).hash.slice(1)).get("key") });
  await press(till, `Undo ${second}`);
  await see(till, "The customer can use the coupon again.");
});

test("a double tap on Redeem leaves the amount in view, wherever the next buttons fall", async () => {
  const page = await openTill();
  await scan(page, await newCode());
  await field(page, amountLabel).fill("60");
  const reachable = page.evaluate(async () => {
    await new Promise((shown) => {
      const observer = new MutationObserver(() => document.querySelector(".verdict") && shown(undefined));
      observer.observe(document, { subtree: true, childList: true });
    });
    return [...document.querySelectorAll("main :is(button, input)")].filter((control) => {
      const { x, y, width, height } = control.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2) === control;
    }).length;
  });
  await doubleTap(page.getByRole("button", { name: "Redeem" }));
  assert.equal(await reachable, 0);
  assert.equal(await page.textContent(".charge"), "$51.00");
  await press(page, "Next customer");
  await page.locator(".verdict").waitFor({ state: "detached" });
});

test("no reply but the server's own whole one gives a yes, a no or an undone", async () => {
  const [page, code] = [await openTill(), await newCode()];
  const kinds = Object.keys(faults) as Fault[];
  for (const fault of kinds) {
    await spoil(page, "lookups", fault);
    await scan(page, code);
    await settled(page);
    assert.match(await page.innerText("main"), /^The server could not be reached/, fault);
  }
  const wrongSum = { discount_minor: 900, total_minor: 100, redeemed_at: new Date().toISOString(), replayed: false };
  await page.route("**/checkout/redemptions", (route) => route.fulfill({ json: wrongSum }), { times: 1 });
  await pay(page, code, "60");
  await see(page, "No answer yet");
  async function retryThroughEveryFault(route: string) {
    const retry = page.getByRole("button", { name: "Try again" });
    for (const fault of kinds) {
      await spoil(page, route, fault);
      await retry.press("Enter");
      await settled(page);
      assert.equal(await page.textContent(".verdict h2"), "No answer yet", fault);
    }
    await retry.click();
  }
  await retryThroughEveryFault("redemptions");
  await see(page.locator(".verdict.yes"), "$51.00");
  await spoil(page, "rollbacks", "HTML 200");
  await press(page, "Undo");
  await see(page, "No answer yet");
  await retryThroughEveryFault("rollbacks");
  await see(page, "The customer can use the coupon again.");
});

test("a receipt that another till of the store redeemed first is no second yes, at once or on a retry", async () => {
  const [page, other] = [await openTill(), await newKey("North")];
  for (const lost of [false, true]) {
    const code = await newCode();
    await scan(page, code);
    await fill(page, { [amountLabel]: "60", "Receipt number (optional)": "0042" });
    await spend(code, "0042", other.key);
    if (lost) await spoil(page, "redemptions", "request lost");
    await press(page, "Redeem");
    if (lost) await press(page, "Try again");
    await see(page.locator(".verdict.no"), "Already used");
    assert.deepEqual(await recent(page), []);
  }
});

test("a barcode in the amount spends nothing, however often it is scanned, until a tap confirms it", async () => {
  const [page, code] = [await openTill(), await newCode()];
  await pay(page, code, "96385074");
  await see(page, "Is the order really $96,385,074.00?");
  await inspect(page, "cashier-implausible");
  await scan(page, "");
  await scan(page, "96385074");
  await settled(page);
  assert.equal((await lookUp(code)).status, "active");
  await scan(page, "12000");
  await press(page, "Yes, the amount is right");
  assert.equal(await page.textContent(".charge"), "$10,200.00");

  const doubted = (text: string, currency: string) =>
    isImplausible(text, Number(text), { currency, currency_exponent: 0 });
  assert.deepEqual(
    [doubted("9999", "USD"), doubted("00001234", "USD"), doubted("25000", "JPY"), doubted("2500000", "VND")],
    [false, true, false, false],
  );
});

test("two tabs share one Recent list, and an undo in one takes the green from the other", async () => {
  const first = await openTill();
  const second = await secondTab(first);
  const codes = await Promise.all([sell(first), sell(second)]);
  await press(second, `Undo ${codes[0]}`);
  await see(first.locator(".verdict.undone"), codes[0]);
  await first.reload();
  await settled(first);
  for (const tab of [first, second]) assert.deepEqual((await recent(tab)).sort(), [...codes].sort());
});

test("a slow reply does not bring back a sale that another tab has settled and undone", async () => {
  const [first, code] = [await openTill(), await newCode()];
  const gate = Promise.withResolvers<void>();
  await first.route("**/checkout/redemptions", async (route) => {
    const response = await route.fetch();
    await gate.promise;
    await route.fulfill({ response });
  });
  await first.clock.install();
  await first.clock.pauseAt(Date.now() + 60_000);
  await pay(first, code, "60");
  const second = await first.context().newPage();
  second.on("dialog", (dialog) => dialog.accept());
  await second.goto(first.url());
  await second.getByRole("button", { name: "Try again" }).press("Enter");
  await second.getByRole("button", { name: "Undo", exact: true }).press("Enter");
  await see(second, "The customer can use the coupon again.");
  gate.resolve();
  assert.equal(await first.textContent(".verdict h2"), "Undone");
});

test("what the first release kept on a till is carried over, and the list keeps 20 sales", async () => {
  const key = await newKey("Old Town");
  const page = await openTill(key);
  const order = async (order_id: string) => ({ coupon: await lookUp(await newCode()), order_id, amount_minor: 6000 });
  const [sold, open] = [await order("till-1"), await order("till-2")];
  const { replayed: _, ...paid } = await spend(sold.coupon.code, sold.order_id, key.key);
  await spend(open.coupon.code, open.order_id, key.key);
  const older = Array.from({ length: 19 }, (_, i) => ({
    ...sold,
    ...paid,
    order_id: `old-${i}`,
    redeemed_at: new Date(Date.now() - (i + 1) * 3_600_000).toISOString(),
    undone: true,
  }));
  await page.evaluate(
    (kept) => {
      for (const [name, value] of Object.entries(kept)) {
        localStorage.setItem(`playoff.cashier.Old Town.${name}`, JSON.stringify(value));
      }
    },
    { sales: [{ ...sold, ...paid }, ...older], open },
  );
  await page.reload();
  await press(page, "Try again");
  await see(page.locator(".verdict.yes"), "$51.00");
  assert.equal((await recent(page)).length, 20);
  assert.equal(await page.locator(".sales .badge").count(), 18);
  await press(page, `Undo ${sold.coupon.code}`);
  await see(page, "The customer can use the coupon again.");
});

test("a till whose browser refuses storage still redeems and undoes", async () => {
  const page = await openTill();
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await press(page, `Undo ${await sell(page)}`);
  await see(page, "The customer can use the coupon again.");
});
