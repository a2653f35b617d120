// What an entry of the audit trail changed, as functions/internal/admin/trail records it.
import { t } from "../../../ui/staff/language.ts";

export interface Detail {
  readonly field: string;
  readonly from?: string;
  readonly to?: string;
}

/** By a step of a path in the campaign file, or by the name of a fact. */
const names = (): Record<string, string> => ({
  title: t("Title", "活动名称"),
  timezone: t("Time zone", "时区"),
  starts: t("Starts", "开始日期"),
  ends: t("Ends", "结束日期"),
  currency: t("Currency", "货币"),
  budget: t("Budget", "预算"),
  paused: t("Paused", "暂停"),
  listed: t("In the public gallery", "公开展示"),
  language: t("Language", "语言"),
  require_customer: t("Sign-in required", "必须登录"),
  login_url: t("Sign-in page", "登录页面"),
  embed_origins: t("Sites that may embed it", "可嵌入的网站"),
  untimed: t("Untimed mode", "不计时模式"),
  game: t("Game", "游戏"),
  kind: t("Kind", "类型"),
  preset: t("Board", "棋盘"),
  rows: t("Rows", "行数"),
  cols: t("Columns", "列数"),
  pictures: t("Kinds of picture", "图案种数"),
  copies: t("Copies of each", "每种数量"),
  paths: t("Paths", "连线方式"),
  map: t("Map", "地图"),
  hints: t("Hints", "提示次数"),
  hint_penalty: t("Hint penalty", "提示罚时"),
  rules: t("Rules", "规则"),
  max_moves: t("Most moves", "步数上限"),
  tiers: t("Prizes", "奖项"),
  id: t("Prize id", "奖项编号"),
  within: t("Finish within", "完成时限"),
  min_score: t("Score at least", "最低得分"),
  percent_off: t("Percent off", "减免百分比"),
  amount_off: t("Amount off", "立减金额"),
  stock: t("Stock", "总库存"),
  daily_stock: t("Daily stock", "每日库存"),
  codes: t("Codes", "券码来源"),
  countdown: t("Countdown", "倒计时折扣"),
  from_percent_off: t("Counts down from", "起始百分比"),
  step_percent: t("Falls by", "每次递减"),
  every: t("Every", "递减间隔"),
  max_percent_off: t("Most percent off", "最高减免百分比"),
  min_percent_off: t("Least percent off", "最低减免百分比"),
  coupon: t("Coupon", "优惠券"),
  valid_for: t("Valid for", "有效时长"),
  valid_until: t("Valid until", "有效期至"),
  min_order: t("Minimum order", "最低消费"),
  max_discount: t("Most off one order", "单券最高优惠"),
  hold_for: t("A checkout holds it for", "下单锁定时长"),
  use_url: t("Where to use it", "使用链接"),
  plays_per_day: t("Plays per player, per day", "每人每日次数"),
  coupons_per_player: t("Coupons per player", "每人最多领券"),
  plays_per_ip_per_hour: t("Plays per IP address, per hour", "每个 IP 每小时次数"),
  coupons_per_ip_per_day: t("Coupons per IP address, per day", "每个 IP 每日领券数"),
  coupons_per_day: t("Coupons per day", "每日发券上限"),
  min_move_time: t("Least average time per move", "平均每步最短用时"),
  grace: t("Network allowance", "网络延迟宽限"),
  brand: t("Brand", "品牌"),
  name: t("Name", "名称"),
  logo: t("Logo", "标志"),
  color: t("Colour", "品牌色"),
  background: t("Background colour", "背景色"),
  share_image: t("Link-preview image", "链接预览图"),
  tiles: t("Product photos", "商品图片"),
  terms_url: t("Link to the full terms", "完整条款链接"),
  en: t("English text", "英文文案"),
  zh: t("Chinese text", "中文文案"),
  tagline: t("Tagline", "副标题"),
  terms: t("Terms", "活动条款"),
  consent: t("Consent", "同意条款"),
  lead: t("Contact", "联系方式"),
  field: t("Asks for", "收集内容"),
  required: t("Required", "必须填写"),
  country: t("Country", "国家或地区"),
  // These three only group other fields.
  reward: "",
  limits: "",
  texts: "",

  created: t("Created", "新建"),
  more_fields: t("Further fields changed", "其余被修改的字段数"),
  added: t("Codes added", "新增券码"),
  withdrawn: t("Codes withdrawn", "撤回券码"),
  erased: t("Records erased", "删除的记录"),
  campaign: t("Campaign", "活动"),
  tier: t("Prize", "奖项"),
  order: t("Order", "订单"),
  location: t("Location", "门店"),
  scope: t("Scope", "权限"),
  host: t("Host", "主机"),
  events: t("Events", "事件"),
  accepted: t("Accepted", "已送达"),
  revoke_old: t("Older keys revoked", "同时作废旧密钥"),
});

/** `levels[1].reward.tiers[gold].stock` is "Level 2 · Prize gold · Stock". */
function nameOf(field: string): string {
  const known = names();
  const steps = field.split(".").map((step) => {
    const [, list, key = ""] = /^(\w+)\[(.+)\]$/.exec(step) ?? [];
    if (list === "levels") return t(`Level ${Number(key) + 1}`, `第 ${Number(key) + 1} 关`);
    return list === "tiers" ? t(`Prize ${key}`, `奖项 ${key}`) : (known[step] ?? step);
  });
  return steps.filter(Boolean).join(" · ");
}

function wordValue(value: string | undefined): string {
  if (value === "true") return t("yes", "是");
  if (value === "false") return t("no", "否");
  // A picture is named by a hash, of which the start is enough to tell two apart.
  return value?.replace(/\b([0-9a-f]{8})[0-9a-f]{56}\b/g, "$1…") ?? t("not set", "未设置");
}

export function Details({ details = [] }: { details?: readonly Detail[] }) {
  if (details.length === 0) return null;
  return (
    <ul class="details">
      {details.map(({ field, from, to }) => (
        <li key={field}>
          <span class="soft">{nameOf(field) + t(": ", "：")}</span>
          {from === undefined ? wordValue(to) : `${wordValue(from)} → ${wordValue(to)}`}
        </li>
      ))}
    </ul>
  );
}
