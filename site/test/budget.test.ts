import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { startGame } from "./harness.ts";
import { useShop } from "./play-kit.ts";

const shop = useShop();
const budgetBytes = 50_000;

const games = [
  { kind: "link", preset: "hard" },
  { kind: "threes", rules: "classic" },
];

for (const game of games) {
  test(`all that a ${game.kind} page loads before play is at most 50 KB gzipped`, async (t) => {
    const page = await shop.phone(t);
    const bodies: Promise<Buffer>[] = [];
    page.on("response", (response) => {
      assert.ok(response.url().startsWith(shop.server.url), `${response.url()} is on another host.`);
      bodies.push(response.body());
    });
    await page.goto((await shop.campaign({ game })).url);
    await startGame(page);
    const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
    t.diagnostic(`${bytes} bytes in ${bodies.length} responses`);
    assert.ok(bodies.length >= 2 && bytes <= budgetBytes, `${bytes} bytes in ${bodies.length} responses`);
  });
}
