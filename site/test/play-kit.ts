// What the tests of the shopper's page share.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { after, before, type TestContext } from "node:test";
import type { Browser, BrowserContextOptions, Frame, Page } from "playwright-core";
import { launch, phone, type Server, solveLink, startGame, startServer, tapPairs } from "./harness.ts";

export const dist = join(import.meta.dirname, "../dist");

/** Two pairs, so that a game takes a moment. */
export const tinyGame = { kind: "link", rows: 2, cols: 2, pictures: 2, copies: 2, paths: "around", map: ["AA", "BB"] };
export const limits = { min_move_time: "1ms", plays_per_day: 5 };
/** A phone on which tests run quickly: it has few pixels, and nothing moves. */
export const stillPhone = { ...phone, deviceScaleFactor: 1, reducedMotion: "reduce" } as const;

/** Starts a server and a browser for one test file. */
export function useShop() {
  let count = 0;
  const shop = {
    server: undefined as unknown as Server,
    browser: undefined as unknown as Browser,

    /** Stores a campaign in which any finished game wins 10% off, with `fields` changed. */
    async campaign(fields: Record<string, unknown> = {}) {
      const id = String(fields.id ?? `sale-${++count}`);
      const stage = fields.levels ? {} : { game: tinyGame, reward: { tiers: [{ id: "all", percent_off: 10 }] } };
      await shop.server.putCampaign({ id, limits, ...stage, ...fields });
      return { id, url: `${shop.server.url}/c/${id}` };
    },

    /** A new shopper's phone. The test fails on any uncaught error or breach of the content security policy. */
    async phone(t: TestContext, options: BrowserContextOptions = {}): Promise<Page> {
      const context = await shop.browser.newContext({
        ...stillPhone,
        ...options,
      });
      const errors: string[] = [];
      context.setDefaultTimeout(20_000);
      context.on("weberror", (error) => errors.push(String(error.error().stack)));
      context.on(
        "console",
        (line) =>
          /Content Security Policy.*(style|script|img|worker)-src/s.test(line.text()) && errors.push(line.text()),
      );
      t.after(async () => {
        await context.close();
        assert.deepEqual(errors, []);
      });
      return context.newPage();
    },

    async visit(t: TestContext, url: string, options?: BrowserContextOptions): Promise<Page> {
      const page = await shop.phone(t, options);
      await page.goto(url);
      return page;
    },
  };
  before(async () => {
    [shop.server, shop.browser] = await Promise.all([startServer(), launch()]);
  });
  after(async () => {
    await shop.browser?.close();
    await shop.server?.stop();
  });
  return shop;
}

export const action = (name: string) => `[data-action=${name}]`;

/** Waits until the text is on the page. */
export const see = (scope: Page | Frame, text: string | RegExp) =>
  scope
    .locator("body")
    .filter({ hasText: text })
    .waitFor({ state: "attached" })
    .catch(async () => {
      assert.fail(`Expected ${text} in: ${await scope.innerText("body")}`);
    });

/** Plays a link game as fast as it can be tapped, and waits for `until`. */
export async function win(scope: Page | Frame, button = "start", until = "[data-view=result]"): Promise<void> {
  await tapPairs(scope, solveLink(await startGame(scope, action(button))), 10);
  await scope.waitForSelector(until);
}

/** Presses a button that claims, and returns the coupon's code. */
export async function claim(scope: Page | Frame, button = "claim"): Promise<string> {
  await scope.click(action(button));
  return scope.innerText("[data-code]");
}

const types: Record<string, string> = { ".js": "text/javascript", ".css": "text/css" };

/** A plain file server on an origin of its own: site/dist under /files/, and `pages` by path. */
export async function staticHost(t: TestContext, pages: Record<string, string> = {}): Promise<string> {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://127.0.0.1");
    const file = join(dist, pathname.replace(/^\/files/, "").replace(/\/$/, "/index.html"));
    const body = pages[pathname] ?? (await readFile(file).catch(() => undefined));
    response.writeHead(body ? 200 : 404, { "Content-Type": types[extname(pathname)] ?? "text/html; charset=utf-8" });
    response.end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
