// Measures the play page on the real server, at Lighthouse's slow 4G:
// `node site/bench/page.ts [--slowdown 4] [--unpinned] [--web-view] [--chinese] [GAME…] [2x|3x]`.
// It needs an idle machine, because Chromium's throttle multiplies any time that the page loses to other work.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";
import type { Browser } from "playwright-core";
import { type Json, launch, phone, startServer, WEB_VIEW } from "../test/harness.ts";
import { mostMoves, play } from "./player.ts";

const { values, positionals: named } = parseArgs({
  options: {
    unpinned: { type: "boolean" },
    "web-view": { type: "boolean" },
    chinese: { type: "boolean" },
    slowdown: { type: "string", default: "4" },
  },
  allowPositionals: true,
});
const linux = process.platform === "linux";
const pinned = !values.unpinned && linux;
const slowdown = Number(values.slowdown);
assert.ok(slowdown >= 1, `--slowdown must be a number of 1 or more, not ${values.slowdown}.`);
// A web view is given no worker, so its page draws the board itself.
const userAgent = values["web-view"] ? WEB_VIEW : undefined;
const locale = values.chinese ? "zh-CN" : "en-US";
const runs = 5;
const budget = { playableMs: 1000, taskMs: 50, bytes: 50_000 };
const slow4G = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };
const countdown = {
  countdown: { from_percent_off: 100, step_percent: 0.5, every: "80ms", max_percent_off: 90, min_percent_off: 5 },
};
const tiers = (first: Json) => ({
  tiers: [
    { id: "gold", percent_off: 20, ...first },
    { id: "thanks", amount_off: 5 },
  ],
});
const terms = { ends: "2099-12-31", coupon: { valid_for: "7d", min_order: 50 } };
const games = {
  sprint: { game: { kind: "link", preset: "sprint" }, reward: countdown },
  hard: { game: { kind: "link", preset: "hard" }, reward: countdown },
  threes: { game: { kind: "threes", rules: "classic", max_moves: mostMoves }, reward: tiers({ min_score: 100 }) },
  largest: {
    game: { kind: "link", rows: 12, cols: 16, pictures: 24, copies: 8, hints: 1 },
    reward: tiers({ within: "5m" }),
  },
};
const ratios = { "2x": 2, "3x": 3 };

/** Runs in the page, and marks its moments. It is playable once a frame with the board and Start has been painted. */
function instrument(): void {
  const seen = new Set<string>();
  const first = (selector: string) => !seen.has(selector) && document.querySelector(selector) && seen.add(selector);
  new MutationObserver(() => {
    if (first("[data-view=dealing]")) performance.mark("start");
    if (first("[data-view=playing]")) performance.mark("from");
    if (first("[data-view=checking]")) performance.mark("to");
    if (first("[data-view=landing] .pg-cover"))
      requestAnimationFrame(() => setTimeout(() => performance.mark("playable")));
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-view"] });
}

/** Runs in the page. */
const whenPlayable = () =>
  new Promise<number>((resolve) => {
    new PerformanceObserver((marks) => {
      for (const { startTime } of marks.getEntriesByName("playable")) resolve(startTime);
    }).observe({ type: "mark", buffered: true });
  });

/** Gives the pages' main threads a core of their own, as on a phone, and this driver and all other threads another. */
async function pin(browser: Browser): Promise<void> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  for (const { id, type } of [{ id: process.pid, type: "driver" }, ...processInfo]) {
    execFileSync("taskset", ["-apc", "1", `${id}`]);
    if (type === "renderer") execFileSync("taskset", ["-pc", "0", `${id}`]);
  }
}

/** Each run has a browser of its own, with nothing cached. */
async function measure(url: string, ratio: number) {
  const browser = await launch();
  try {
    const page = await browser.newPage({ ...phone, deviceScaleFactor: ratio, userAgent, locale });
    const devtools = await page.context().newCDPSession(page);
    let received = 0;
    devtools.on("Network.loadingFinished", (event) => {
      received += event.encodedDataLength;
    });
    await devtools.send("Network.enable");
    await devtools.send("Network.emulateNetworkConditions", slow4G);
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
    await page.addInitScript(instrument);
    await browser.startTracing(page, { categories: ["blink.user_timing", "disabled-by-default-devtools.timeline"] });
    // Chromium is busy with its own window at first.
    await page.waitForTimeout(2000);
    await page.goto(url);
    // Asking at once would slow the load.
    await page.waitForTimeout(2000);
    const playable = await page.evaluate(whenPlayable);
    const bytes = received;
    if (pinned) {
      await pin(browser);
      // A new thread starts on the core of the one that made it.
      page.on("worker", () => pin(browser));
    }
    await play(page, devtools);
    const events: Json[] = JSON.parse(String(await browser.stopTracing())).traceEvents;

    // A trace counts in microseconds.
    const [start, from, to] = ["start", "from", "to"].map((name) => events.find((event) => event.name === name));
    const inPlay = events.filter(
      ({ name, ts, dur }) => name === "RunTask" && ts + dur >= from.ts && (!to || ts <= to.ts),
    );
    /** The longest task, in milliseconds, on the thread of an event. */
    const longestOn = (thread: Json, clock: "dur" | "tdur") =>
      inPlay
        .filter(({ pid, tid }) => pid === thread?.pid && tid === thread?.tid)
        .reduce((most, task) => Math.max(most, (task[clock] ?? 0) / 1000), 0);
    const longest = longestOn(from, "dur");
    // The thread's own clock stops while the machine runs something else.
    const busiest = longestOn(from, "tdur");
    const painter = events.find(({ name, args }) => name === "thread_name" && args.name === "DedicatedWorker thread");
    const drawing = longestOn(painter, "tdur");
    return { playable, dealt: (from.ts - start.ts) / 1000, longest, busiest, drawing, bytes };
  } finally {
    await browser.close();
    // The next browser would inherit the driver's one core.
    if (pinned) execFileSync("taskset", ["-apc", `0-${cpus().length - 1}`, `${process.pid}`]);
  }
}

type Sample = Awaited<ReturnType<typeof measure>>;

/** The seconds, over all cores, for which a virtual machine's host has run something else in its place. */
const stolen = () => (linux ? Number(readFileSync("/proc/stat", "ascii").split(/\s+/)[8]) / 100 : 0);

function spread(values: number[]): string {
  const sorted = values.map(Math.round).toSorted((a, b) => a - b);
  return `${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted.at(-1)})`;
}

/** Those that the command line names, or all if it names none. */
function chosen<Value>(all: Record<string, Value>): [string, Value][] {
  const some = Object.entries(all).filter(([name]) => named.includes(name));
  return some.length > 0 ? some : Object.entries(all);
}

const server = await startServer();
try {
  console.log(
    `${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}, ${pinned ? "pinned" : "unpinned"}`,
  );
  console.log(`150 ms, 1.6 Mbit/s, CPU ÷ ${slowdown}, cold cache; median (and range) of ${runs} runs`);
  console.log(`Budgets: playable in ${budget.playableMs} ms, longest task ${budget.taskMs} ms, ${budget.bytes} bytes`);
  const all: Sample[] = [];
  for (const [id, campaign] of chosen(games)) {
    await server.putCampaign({ id, ...campaign, ...terms });
    for (const [name, ratio] of chosen(ratios)) {
      const samples: Sample[] = [];
      const stolenBefore = stolen();
      for (let run = 0; run < runs; run++) samples.push(await measure(`${server.url}/c/${id}`, ratio));
      const of = (figure: keyof Sample) => spread(samples.map((sample) => sample[figure]));
      console.log(
        `${`${id} ${name}`.padEnd(11)} playable in ${of("playable")} ms; Start to board ${of("dealt")} ms; ` +
          `longest task in play ${of("longest")} ms, or ${of("busiest")} ms of processor time; ` +
          `worker's longest ${of("drawing")} ms of processor time, not slowed; ${samples[0].bytes} bytes; ` +
          `${Math.round(stolen() - stolenBefore)} s stolen by the host`,
      );
      all.push(...samples);
    }
  }
  const over = (figure: keyof Sample, limit: number) => all.filter((sample) => sample[figure] > limit).length;
  console.log(
    `Of ${all.length} runs, ${over("playable", budget.playableMs)} were playable too late, ` +
      `and ${over("longest", budget.taskMs)} had too long a task`,
  );
} finally {
  await server.stop();
}
