// A list or an export that lacks a damaged record must say so.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { desktop, inspect, openConsole, quick, see, useConsole, winCoupon } from "./console-kit.ts";
import { type Json, phone, startServer } from "./harness.ts";

const { server, browser } = await useConsole();

/** Fills the server from another shop's backup, in which one of two list entries is damaged. Returns the sound code. */
async function restoreWithDamage(): Promise<string> {
  const source = await startServer();
  try {
    await source.putCampaign({ ...quick, id: "sale" });
    const [lost, kept] = [await winCoupon(source, "sale"), await winCoupon(source, "sale")];
    const { id, store_format } = await source.api("POST", "/admin/backups", { id: "for-the-test" });
    const { items } = await source.api("GET", `/admin/backups/${id}/records`);
    const records = items.map((record: Json) =>
      record.pk.startsWith("coupons#") && atob(record.data).includes(lost.code)
        ? { pk: record.pk, sk: record.sk, version: 0, damaged: true }
        : record,
    );
    const checksum = "0".repeat(64);
    await server.api("POST", "/admin/restores", { checksum, store_format });
    await server.api("POST", `/admin/restores/${checksum}/records`, { records });
    await server.api("POST", `/admin/restores/${checksum}/completion`);
    return kept.code;
  } finally {
    await source.stop();
  }
}

test("the list and the export name a damaged entry, and go on", async () => {
  const code = await restoreWithDamage();
  for (const [locale, list, button, saved] of [
    ["en-US", /This list is incomplete.*coupons:\w{6}/, "Export coupons", /file is incomplete.*coupons:\w{6}/],
    ["zh-CN", /此列表不完整.*coupons:\w{6}/, "导出优惠券", /文件不完整.*coupons:\w{6}/],
  ] as const) {
    for (const [size, device] of Object.entries({ desktop, phone })) {
      const page = await openConsole(browser, server, "/campaigns/sale/coupons", { ...device, locale });
      await see(page, list);
      await see(page, code);
      const [file] = await Promise.all([
        page.waitForEvent("download"),
        page.getByRole("button", { name: button, exact: true }).click(),
      ]);
      assert.equal(file.suggestedFilename(), "sale-coupons-INCOMPLETE.csv");
      assert.match(
        await readFile(await file.path(), "utf8"),
        new RegExp(`\n${code},.*\r\n,DAMAGED RECORD coupons:\\w{6},`),
      );
      await see(page, saved);
      await inspect(page, `damage-${locale}-${size}`);
    }
  }
});
