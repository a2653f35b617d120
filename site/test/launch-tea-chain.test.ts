// docs/marketers/launch-tea-chain.md, from start to end, in Chinese.
import assert from "node:assert/strict";
import { test } from "node:test";
import jsQR from "jsqr";
import type { Locator, Page } from "playwright-core";
import {
  card,
  downloaded,
  fact,
  field,
  fill,
  follow,
  inspect,
  openConsole,
  openPage,
  press,
  see,
} from "./console-kit.ts";
import { launch, phone, startServer, winLink } from "./harness.ts";

const china = { locale: "zh-CN", timezoneId: "Asia/Shanghai" };
const stores = Array.from({ length: 30 }, (_, index) => `清茶 ${index + 1} 号店`);

/** What a phone would read from a QR code on the screen. */
async function readQr(image: Locator): Promise<string> {
  const side = 320;
  const pixels = await image.evaluate(async (element: HTMLImageElement, side) => {
    await element.decode();
    const pen = new OffscreenCanvas(side, side).getContext("2d");
    pen.drawImage(element, 0, 0, side, side);
    return btoa(Array.from(pen.getImageData(0, 0, side, side).data, (byte) => String.fromCharCode(byte)).join(""));
  }, side);
  const found = jsQR(new Uint8ClampedArray(Buffer.from(pixels, "base64")), side, side);
  assert.ok(found, "The QR code cannot be read.");
  return found.data;
}

test("a tea chain runs the 折 countdown on 30 tills", async (t) => {
  const [server, browser] = await Promise.all([startServer(), launch()]);
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const page = await openConsole(browser, server, "/new", china);
  let tills: Page[] = [];
  let code = "";

  await t.test("set the countdown, and play the preview without spending stock", async () => {
    await press(page, "使用此模板: 连连看，赢折扣");
    await fill(page, {
      活动名称: "清茶连连看",
      活动编号: "tea",
      货币: "CNY",
      时区: "Asia/Shanghai",
      预算: "35000",
      商家名称: "清茶",
      品牌色: "#1f7a55",
    });
    await fill(card(page, "游戏与奖励"), {
      最高减免百分比: "30",
      最低减免百分比: "10",
      总库存: "2000",
      每日库存: "300",
    });
    await fill(page, {
      最低消费: "15",
      单券最高优惠: "10",
      有效时长: "3d",
      "每 IP 每日领券": "1000",
      主标题: "手快折扣大",
    });
    await field(page, "页面语言").selectOption("zh");
    await field(page, "先保持暂停，准备好再开始").check();
    await see(page, "即 7 折");
    await press(page, "创建活动");
    await see(page.locator(".page-head"), "已暂停");

    await follow(page, "编辑");
    const preview = await (await page.waitForSelector(".preview iframe")).contentFrame();
    await see(preview.locator("body"), "手快折扣大");
    await inspect(page, "tea-editor");
    await winLink(preview);
    await preview.click("[data-action=claim]");
    const sample = await preview.textContent("[data-code]");
    await assert.rejects(server.api("POST", "/checkout/lookups", { code: sample }), { code: "not_found" });
    await follow(page, "库存与券码");
    await see(fact(card(page, /^countdown/), "剩余"), "2,000 / 2,000");
  });

  await t.test("rehearse", async () => {
    await follow(page, "演练");
    await fill(page, { 每日玩家数: "3000", "天数（选填）": "14", "客单价（选填）": "24" });
    await press(page, "开始演练");
    await see(page, /会在第 7 天领完（共 14 天）/);
    await see(fact(page, "最高可能成本"), "¥25,000.00");
    await inspect(page, "tea-rehearsal");
  });

  await t.test("make 30 till keys at once, and set tills up from their QR codes", async () => {
    await follow(page, "密钥与收银台");
    await field(page, "门店或收银台名称，每行一个").fill(stores.join("\n"));
    await press(page, "创建");
    await see(card(page, "全部密钥"), stores[29]);
    const links = await page.locator(".copyable code").allTextContents();
    const keyOf = (link: string) => new URLSearchParams(new URL(link).hash.slice(1)).get("key");
    const owners = await Promise.all(links.map((link) => server.api("GET", "/checkout/key", undefined, keyOf(link))));
    assert.deepEqual(
      owners.map(({ scope, location }) => [scope, location]),
      stores.map((store) => ["cashier", store]),
    );
    await assert.rejects(server.api("GET", "/admin/campaigns", undefined, keyOf(links[0])), { code: "forbidden" });
    await inspect(page, "tea-keys");
    // The link sets the language, whatever the device's own is.
    const open = async (store: string) =>
      openPage(browser, await readQr(page.getByAltText(`${store} 的设置二维码`)), {
        ...phone,
        timezoneId: china.timezoneId,
      });
    tills = [await open(stores[0]), await open(stores[29])];
    await see(tills[1].locator("h1"), stores[29]);
  });

  await t.test("open the campaign; a customer scans the poster and wins", async () => {
    await page.goto(`${server.url}/console/#/campaigns/tea/share`);
    await press(page, "恢复");
    await see(page.locator(".page-head"), "进行中");
    await field(page, "来源（选填）").fill("门店海报");
    await see(page, "source=%E9");
    const customer = await openPage(browser, await readQr(page.getByAltText("活动页二维码")), phone);
    await winLink(customer);
    await customer.click("[data-action=claim]");
    code = await readQr(customer.locator(".qr img"));
    assert.match(await customer.textContent(".prize"), /^[789](\.\d+)?折$/);
    await customer.context().close();
  });

  await t.test("one till redeems, another refuses and says where, and an undo frees the code", async () => {
    const [first, last] = tills;
    const { percent_off_bp } = await server.api("POST", "/checkout/lookups", { code });
    async function redeem(till: Page) {
      await till.keyboard.type(`${code}\n`);
      await fill(till, { "优惠前金额（CNY）": "12" });
      await press(till, "核销");
      await see(till.locator(".verdict.no"), "订单需满¥15.00");
      await press(till, "修改金额");
      await fill(till, { "优惠前金额（CNY）": "２０", "小票号（选填）": "0042" });
      await press(till, "核销");
      assert.equal(await till.textContent(".charge"), `¥${((2000 - percent_off_bp / 5) / 100).toFixed(2)}`);
    }
    await redeem(first);
    await inspect(first, "tea-till-yes");
    await last.keyboard.type(`${code}\n`);
    await see(last.locator(".verdict.no"), new RegExp(`${stores[0]}，.*\\d:\\d\\d`));
    await inspect(last, "tea-till-no");
    await press(first, "下一位");
    await press(first, `撤销 ${code}`);
    await see(first, "顾客可以再次使用此券。");
    await redeem(last);
  });

  await t.test("head office follows it on a phone, raises the stock and pauses", async () => {
    await page.setViewportSize(phone.viewport);
    await follow(page, "概览");
    await see(fact(page, "订单金额"), "¥20.00");
    await see(card(page, "按来源"), "门店海报");
    await inspect(page, "tea-phone-overview");

    await follow(page, "库存与券码");
    for (const [stock, answer] of [
      ["3001", "低于最高可能成本"],
      ["3000", "2,999 / 3,000"],
    ]) {
      await field(card(page, /^countdown/), "新的总库存（含已领取）").fill(stock);
      await press(card(page, /^countdown/), "修改库存");
      await see(page, answer);
    }
    await inspect(page, "tea-phone-stock");
    await press(page, "暂停");
    await see(page.locator(".page-head"), "已暂停");
    await assert.rejects(server.api("POST", "/campaigns/tea/plays", {}), { code: "campaign_closed" });
    await follow(page, "编辑");
    await page.waitForSelector(".preview iframe");
    await inspect(page, "tea-phone-editor");

    await follow(page, "优惠券与导出");
    const redemptions = await downloaded(page, "导出核销记录");
    assert.match(redemptions, new RegExp(`rolled_back,.*${stores[0]}.*\r\n.*redeemed,.*${stores[29]}`));
    await follow(page, "查找优惠券");
    await field(page, "券码").fill(code);
    await press(page, "查找");
    await see(card(page, "记录"), stores[29]);
    assert.deepEqual(await card(page, "记录").locator("td:nth-child(2)").allTextContents(), [
      "领取",
      "核销",
      "撤销核销",
      "核销",
    ]);
    await inspect(page, "tea-phone-coupon");
  });
});
