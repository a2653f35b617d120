// Firefox and WebKit, behind the few actions that the main job needs. Playwright drives only its own builds of them.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { type Json, phone, program } from "./harness.ts";

export interface Tab {
  open(address: string): Promise<unknown>;
  /** Runs an expression in the page. */
  evaluate(expression: string): Promise<Json>;
  tap(x: number, y: number): Promise<unknown>;
  /** Types where the focus is, and presses Enter. */
  enter(text: string): Promise<unknown>;
  screenshot(): Promise<Uint8Array>;
  close(): Promise<unknown>;
}

/** Calls `look` until it gives something, for a minute at most. */
export async function until<T>(what: string, look: () => Promise<T>): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(100)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`Waited in vain for ${what}.`);
}

export async function firefox(): Promise<Tab> {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: program("FIREFOX", "firefox-esr", "firefox"),
    defaultViewport: { ...phone.viewport, hasTouch: true },
    // Every name is looked up as this machine, so that the browser's own services reach nothing.
    extraPrefsFirefox: { "network.proxy.type": 0, "network.dns.forceResolve": "127.0.0.1" },
  });
  const page = await browser.newPage();
  return {
    open: (address) => page.goto(address),
    evaluate: (expression) => page.evaluate(expression),
    tap: (x, y) => page.touchscreen.tap(x, y),
    enter: (text) => page.keyboard.type(`${text}\n`),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await new Promise((closed) => probe.close(closed));
  return port;
}

/** WebKitGTK's MiniBrowser on a virtual screen. It has Safari's engine, but its taps arrive as mouse events. */
export async function webkit(): Promise<Tab> {
  const port = await freePort();
  const driver = spawn(
    program("XVFB_RUN", "xvfb-run"),
    ["-a", program("WEBKIT_DRIVER", "WebKitWebDriver"), "--host=127.0.0.1", `--port=${port}`],
    // Under LANG=C.UTF-8, WebKit gives pages the language "C", which Intl refuses.
    { env: { ...process.env, LANG: "en_US.UTF-8", LC_ALL: "en_US.UTF-8" }, stdio: "ignore", detached: true },
  );
  const stop = () => process.kill(-(driver.pid as number));
  let base = `http://127.0.0.1:${port}`;
  async function call(method: string, path: string, body?: unknown): Promise<Json> {
    const response = await fetch(base + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${JSON.stringify(value)}`);
    return value;
  }
  try {
    await until("WebKitWebDriver", () => call("GET", "/status").catch(() => undefined));
    base += `/session/${(await call("POST", "/session", { capabilities: {} })).sessionId}`;
  } catch (error) {
    stop();
    throw error;
  }
  const act = (type: string, actions: unknown[]) =>
    call("POST", "/actions", { actions: [{ type, id: type, actions }] });
  const enterKey = "\uE007";
  return {
    open: (url) => call("POST", "/url", { url }),
    evaluate: (expression) => call("POST", "/execute/sync", { script: `return ${expression}`, args: [] }),
    tap: (x, y) =>
      act("pointer", [
        { type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ]),
    enter: (text) =>
      act(
        "key",
        [...(text + enterKey)].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value }))),
      ),
    screenshot: async () => Buffer.from(await call("GET", "/screenshot"), "base64"),
    close: () => call("DELETE", "").finally(stop),
  };
}
