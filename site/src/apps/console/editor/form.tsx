import { t } from "../../../ui/staff/language.ts";
import { Card } from "../../../ui/staff/ui.tsx";
import { Brand, Texts } from "./brand.tsx";
import { read, write } from "./draft.ts";
import { Address, Choice, Decimal, Lines, Moment, Text, Toggle, useEditing, Whole } from "./fields.tsx";
import { Stages } from "./stages.tsx";

const zones = (Intl as unknown as { supportedValuesOf(key: string): string[] }).supportedValuesOf("timeZone");
const zoneList = (
  <datalist id="zones">
    {zones.map((zone) => (
      <option key={zone} value={zone} />
    ))}
  </datalist>
);

function Basics({ fresh }: { fresh: boolean }) {
  return (
    <Card title={t("Basics", "基本信息")}>
      <div class="fields">
        <Text path="title" label={t("Title", "活动名称")} wide />
        <Text
          path="id"
          label={t("Campaign id", "活动编号")}
          hint={t("Part of the address, for good.", "用于活动网址，创建后不可改。")}
          disabled={!fresh}
        />
        <Text path="currency" label={t("Currency", "货币")} placeholder="USD" />
        <Decimal
          path="budget"
          label={t("Budget", "预算")}
          placeholder={t("None", "不限")}
          hint={t("Stock can never cost more.", "库存的总成本不会超过它。")}
        />
        <Moment path="starts" label={t("Starts", "开始日期")} hint={t("Empty: at once.", "留空则立即开始。")} />
        <Moment
          path="ends"
          label={t("Ends", "结束日期")}
          hint={t("With no time, at the end of that day.", "不填时间则持续到当天结束。")}
        />
        <Text path="timezone" label={t("Time zone", "时区")} list="zones" />
        <Choice
          path="language"
          label={t("Page language", "页面语言")}
          options={{ "": t("The shopper's", "跟随顾客"), en: "English", zh: "中文" }}
        />
        {fresh && <Toggle path="paused" label={t("Keep it paused until I am ready", "先保持暂停，准备好再开始")} />}
        <Toggle path="listed" label={t("Show it in this server's public gallery", "在本站的公开活动列表中展示")} />
      </div>
      {zoneList}
    </Card>
  );
}

function Terms() {
  return (
    <Card title={t("Coupon terms", "优惠券规则")}>
      <div class="fields">
        <Decimal path="coupon.min_order" label={t("Minimum order", "最低消费")} placeholder={t("None", "不限")} />
        <Decimal
          path="coupon.max_discount"
          label={t("Largest discount", "单券最高优惠")}
          placeholder={t("None", "不限")}
        />
        <Text
          path="coupon.valid_for"
          label={t("Valid for", "有效时长")}
          hint={t("From the claim, such as 48 hours or 7 days.", "从领取时算起，例如 48小时 或 7天。")}
        />
        <Moment
          path="coupon.valid_until"
          label={t("Valid until", "有效期至")}
          hint={t("With both, the earlier holds.", "两者都填时以较早者为准。")}
        />
        <Text path="coupon.hold_for" label={t("A checkout holds it for", "下单锁定时长")} placeholder="15m" />
        <Address
          path="coupon.use_url"
          label={t("Link to use the coupon", "“去使用”链接")}
          hint={t(
            "{code} stands for the coupon's code. For Shopify: https://shop.example/discount/{code}",
            "{code} 会替换为券码。Shopify 可填 https://shop.example/discount/{code}",
          )}
        />
      </div>
    </Card>
  );
}

function Limits() {
  return (
    <Card title={t("Limits", "参与限制")}>
      <div class="fields">
        <Whole path="limits.plays_per_day" label={t("Plays a player a day", "每人每日次数")} placeholder="3" />
        <Whole path="limits.coupons_per_player" label={t("Coupons a player", "每人最多领券")} placeholder="1" />
        <Whole
          path="limits.coupons_per_day"
          label={t("Coupons a day in all", "每日发券总量")}
          placeholder={t("Unlimited", "不限")}
        />
        <Whole
          path="limits.plays_per_ip_per_hour"
          label={t("Plays an IP an hour", "每 IP 每小时次数")}
          placeholder="1000"
        />
        <Whole
          path="limits.coupons_per_ip_per_day"
          label={t("Coupons an IP a day", "每 IP 每日领券")}
          placeholder="100"
          hint={t("A store's Wi-Fi is one IP address.", "门店 Wi-Fi 共用一个 IP。")}
        />
        <Text
          path="limits.min_move_time"
          label={t("Fastest average move", "平均每步最短用时")}
          hint={t("Link: 200ms. Threes: 50ms.", "连连看默认 200ms，小三传奇 50ms。")}
        />
        <Text path="limits.grace" label={t("Network allowance", "网络延迟宽限")} placeholder="1.5s" />
      </div>
    </Card>
  );
}

function Shoppers() {
  const { draft, edit } = useEditing();
  return (
    <Card title={t("Shoppers and embedding", "顾客与嵌入")}>
      <div class="fields">
        <Choice
          path="lead.field"
          label={t("Ask at the claim for", "领券时收集")}
          options={{
            "": t("Nothing", "不收集"),
            email: t("An email address", "邮箱"),
            phone: t("A phone number", "手机号"),
          }}
          onChange={(field) => edit((old) => (field ? write(old, "lead.field", field) : write(old, "lead", undefined)))}
        />
        <Text
          path="lead.country"
          label={t("Country of phone numbers", "手机号所在国家或地区")}
          placeholder={t("The time zone's", "跟随时区")}
          hint={t("Two letters, such as AU. For numbers typed without +.", "两个字母，例如 CN。用于不带 + 的号码。")}
          applies={read(draft, "lead.field") === "phone"}
        />
        {draft.lead && <Toggle path="lead.required" label={t("No coupon without it", "必须填写才能领券")} />}
        <Toggle
          path="require_customer"
          label={t("Only signed-in customers may play", "仅限已登录的顾客参与")}
          hint={t(
            "Your site signs the customer in with the secret under Integration.",
            "你的网站用“系统对接”中的密钥为顾客签名。",
          )}
        />
        <Address path="login_url" label={t("Sign-in page", "登录页面")} applies={!!draft.require_customer} />
        <Lines
          path="embed_origins"
          label={t("Sites that may embed the game", "允许嵌入游戏的网站")}
          hint={t("One a line, such as https://shop.example.", "每行一个，例如 https://shop.example。")}
        />
      </div>
    </Card>
  );
}

export function CampaignForm({ fresh }: { fresh: boolean }) {
  return (
    <>
      <Basics fresh={fresh} />
      <Stages />
      <Terms />
      <Limits />
      <Brand />
      <Texts />
      <Shoppers />
    </>
  );
}
