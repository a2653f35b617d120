// Which language the page shows, and what it has to fetch for it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { action, see, useShop } from "./play-kit.ts";

const shop = useShop();

for (const [by, locale, language, query, start] of [
  ["the browser", "zh-TW", undefined, "", "开始挑战"],
  ["default", "xh-ZA", undefined, "?lang=xh", "Start"],
  ["the campaign", "en-US", "zh", "", "开始挑战"],
  ["the address", "zh-CN", "zh", "?lang=en", "Start"],
] as const) {
  test(`a language chosen by ${by} comes with the page`, async (t) => {
    const page = await shop.phone(t, { locale });
    const fetched: string[] = [];
    page.on("request", (request) => request.url().includes("/languages/") && fetched.push(request.url()));
    await page.goto((await shop.campaign({ language })).url + query);
    assert.deepEqual([await page.innerText(action("start")), fetched], [start, []]);
  });
}

test("a page that was cached in another language fetches the right one, and works without it", async (t) => {
  const { url } = await shop.campaign();
  const page = await shop.phone(t, { locale: "zh-CN" });
  await page.route(url, async (route) => route.fulfill({ response: await route.fetch({ url: `${url}?lang=en` }) }));
  await page.goto(url);
  await see(page, "开始挑战");
  await page.route("**/languages/*", (route) => route.abort());
  await page.reload();
  assert.equal(await page.innerText(action("start")), "Start");
});
