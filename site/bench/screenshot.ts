// Retakes docs/pictures/games.png from the demo campaigns on the real server: `node site/bench/screenshot.ts`.
import { join } from "node:path";
import type { Page } from "playwright-core";
import { type Json, launch, phone, solveLink, startGame, startServer, tapPairs } from "../test/harness.ts";

const [server, browser] = await Promise.all([startServer("--demo"), launch()]);
try {
  const { items } = await server.api("GET", "/campaigns");
  const shots: string[] = [];
  const shoot = async (page: Page) => shots.push((await page.screenshot()).toString("base64"));
  async function open(wanted: (campaign: Json) => boolean, language: string): Promise<Page> {
    const page = await browser.newPage({ ...phone, viewport: { width: 390, height: 720 }, reducedMotion: "reduce" });
    await page.goto(`${server.url}/c/${items.find(wanted).id}?lang=${language}`);
    await page.waitForTimeout(500);
    return page;
  }

  const shaped = await open(
    ({ levels }) => levels[0].game.cells.some((cell: number) => cell <= 0) && !levels[0].scored,
    "en",
  );
  await shoot(shaped);

  const countdown = await open(({ levels }) => levels[0].countdown, "zh");
  const pairs = solveLink(await startGame(countdown));
  await tapPairs(countdown, pairs.slice(0, 1), 9000);
  await shoot(countdown);

  const threes = await open(({ levels }) => levels[0].scored, "en");
  await startGame(threes);
  for (let turn = 0; turn < 44; turn++) {
    await threes.keyboard.press(["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowDown"][turn % 4], { delay: 60 });
  }
  await threes.tap(".counter"); // Hides the keyboard's focus ring.
  await threes.waitForTimeout(500);
  await shoot(threes);

  const ladder = await open(({ levels }) => levels.length > 1, "en");
  await tapPairs(ladder, solveLink(await startGame(ladder)));
  await ladder.click("[data-action=claim]");
  await ladder.waitForSelector(".qr img");
  await shoot(ladder);

  const sheet = await browser.newPage({ viewport: { width: 1680, height: 768 } });
  const images = shots.map(
    (shot) => `<img width="390" style="border-radius:28px" src="data:image/png;base64,${shot}">`,
  );
  await sheet.setContent(`<body style="display:flex;gap:24px;margin:24px">${images.join("")}`);
  await sheet.screenshot({ path: join(import.meta.dirname, "../../docs/pictures/games.png"), omitBackground: true });
} finally {
  await browser.close();
  await server.stop();
}
