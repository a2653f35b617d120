// The main job in the two other browser engines. Every other browser test runs in Chromium.
import assert from "node:assert/strict";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { quick } from "./console-kit.ts";
import { firefox, type Tab, until, webkit } from "./engines.ts";
import { solveLink, startServer } from "./harness.ts";

const select = (selector: string) => `document.querySelector(${JSON.stringify(selector)})`;

/** Returns the first match in the page's visible text. */
const see = (tab: Tab, text: RegExp): Promise<string> =>
  until(String(text), async () => text.exec(await tab.evaluate("document.body.innerText"))?.[0]);

/** Taps an element's middle, once nothing covers it. */
async function tap(tab: Tab, selector: string): Promise<void> {
  const [x, y] = await until(selector, () =>
    tab.evaluate(`((element) => {
      if (!element || element.disabled) return null;
      element.scrollIntoView({ block: "nearest" });
      const box = element.getBoundingClientRect();
      const middle = [box.x + box.width / 2, box.y + box.height / 2];
      return element.contains(document.elementFromPoint(...middle)) ? middle : null;
    })(${select(selector)})`),
  );
  await tab.tap(x, y);
}

/** Notes the page's script errors, policy violations and dealt board. */
const watch = (tab: Tab) =>
  tab.evaluate(`(() => {
    window.faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
    const send = fetch;
    window.fetch = async (...request) => {
      const response = await send(...request);
      if (response.url.endsWith("/plays")) window.dealt = (await response.clone().json()).board;
      return response;
    };
  })()`);

const coloursOnCanvas = `((canvas) => new Set(
  new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)
).size)(${select("canvas")})`;

for (const [engine, launch] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  test(`in ${engine}, a shopper wins and claims, the till redeems, and the console shows it`, async (t) => {
    const server = await startServer();
    t.after(() => server.stop());
    const tab = await launch();
    t.after(() => tab.close());
    async function visit(path: string): Promise<void> {
      await tab.open(server.url + path);
      await watch(tab);
    }
    async function inspect(name: string): Promise<void> {
      assert.deepEqual(await tab.evaluate("faults"), [], name);
      const folder = process.env.SCREENSHOTS;
      if (!folder) return;
      await mkdir(folder, { recursive: true });
      await writeFile(join(folder, `${engine}-${name}.png`), await tab.screenshot());
    }
    await server.putCampaign({ ...quick, id: "sale", currency: "USD" });

    await visit("/c/sale?lang=en");
    await tap(tab, "[data-action=start]");
    await until("the game", () => tab.evaluate(`!!${select("[data-view=playing]")}`));
    await until("the tiles' pictures", async () => (await tab.evaluate(coloursOnCanvas)) > 100);
    await inspect("game");
    for (const cell of solveLink(await tab.evaluate("dealt")).flat()) await tap(tab, `[data-cell="${cell}"]`);
    await until("the result", () => tab.evaluate(`!!${select("[data-view=result]")}`));
    await tap(tab, "[data-action=claim]");
    const code = await see(tab, /\b\w{4}-\w{4}-\w{4}\b/);
    await inspect("coupon");

    const { key } = await server.api("POST", "/admin/keys", { name: "Till", scope: "cashier", location: "Mall" });
    await visit(`/cashier/#key=${key}`);
    await see(tab, /Coupon code/);
    await tap(tab, "input");
    await tab.enter(code);
    await see(tab, /Enter the amount to redeem/);
    await until("the amount's field", () => tab.evaluate(`document.activeElement.inputMode === "decimal"`));
    await tab.enter("40");
    await see(tab, /\$34\.00/);
    await inspect("till");
    const { status, history } = await server.api("POST", "/checkout/lookups", { code });
    assert.deepEqual([status, history.length, history[0].discount_minor], ["redeemed", 1, 600]);

    await visit("/console/#/campaigns/sale");
    await tap(tab, "input[type=password]");
    await tab.enter(server.adminKey);
    await see(tab, /Spring sale/);
    await see(tab, /\$6\.00/);
    await inspect("console");
  });
}
