// The server's refusals of single values in a request, as functions/internal/http/api/validation.go codes them.
import { t } from "./language.ts";

export interface FieldFault {
  readonly path: string;
  readonly code: string;
  readonly message: string;
  readonly args?: readonly string[];
}

/** The fields that people fill in, by their names in the API. */
const fieldNames = (): Record<string, string> => ({
  "": t("The request", "提交的内容"),
  amount_minor: t("The amount", "金额"),
  code: t("The code", "券码"),
  codes: t("The list of codes", "券码列表"),
  column: t("The column", "列"),
  count: t("The number of codes", "数量"),
  currency: t("The currency", "货币"),
  days: t("The number of days", "天数"),
  email: t("The email address", "邮箱"),
  events: t("The list of events", "事件"),
  location: t("The location", "门店"),
  name: t("The name", "名称"),
  order_id: t("The order or receipt number", "订单号或小票号"),
  order_minor: t("The order's amount", "订单金额"),
  phone: t("The phone number", "手机号"),
  players_per_day: t("The number of players", "每日人数"),
  reason: t("The reason", "原因"),
  scope: t("The scope", "权限"),
  stock: t("The stock", "库存"),
  url: t("The address", "网址"),
});

const chinese = (arg: string): Record<string, string> => ({
  required: "必须填写",
  too_long: `最多 ${arg} 个字符`,
  too_short: `至少 ${arg} 个字符`,
  too_many: `最多 ${arg} 项`,
  too_few: `至少 ${arg} 项`,
  too_small: `不能小于 ${arg}`,
  too_big: `不能大于 ${arg}`,
  too_large: `不能超过 ${arg} KB`,
  not_one_of: `必须是以下之一：${arg}`,
  not_integer: "必须是整数",
  not_in_form: "格式不正确",
  wrong_type: "类型不对或数字过大",
});

export function wordFault({ path, code, message, args = [] }: FieldFault): string {
  const name = fieldNames()[path] ?? path;
  // An amount's bound is in minor units, which nobody types.
  if (path.endsWith("_minor") && code === "too_big") return t(`${name} is too large.`, `${name}过大。`);
  return t(`${name} ${message}.`, `${name}${chinese(args[0] ?? "")[code] ?? "填写有误"}。`);
}
