// Amounts, times and refusals in the language that the page is shown in.
import { Problem } from "../../api/client.ts";
import * as format from "../../i18n/format.ts";
import { type FieldFault, wordFault } from "./fields.ts";
import { language, locale, t } from "./language.ts";

export const money = (minor: number, unit: format.Currency): string => format.money(minor, unit, language());
export const offer = (off: format.Discount, unit: format.Currency): string => format.discount(off, unit, language());
export const when = (instant: string | number): string => format.dateTime(instant, language());
export const count = (n: number): string => n.toLocaleString(locale());
export const points = (score: number): string => `${count(score)} ${t("points", "分")}`;
export const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} ${t("s", "秒")}`;

export const share = (part: number, whole: number): string =>
  whole > 0 ? (part / whole).toLocaleString(locale(), { style: "percent", maximumFractionDigits: 1 }) : "–";

/** What to say of an amount that cannot be read. */
export function askForAmount(exponent: number): string {
  const example = format.decimal(4850, exponent);
  return t(`Type an amount such as ${example}.`, `请输入金额，例如 ${example}。`);
}

export const refused = (error: unknown, ...codes: string[]): error is Problem =>
  error instanceof Problem && codes.includes(error.code);

/** The server explains in English. A Chinese page leads with the kind of refusal and keeps that detail. */
export function explain(error: unknown): string {
  if (!(error instanceof Problem)) return error instanceof Error ? error.message : String(error);
  const faults = error.members.fields as readonly FieldFault[] | undefined;
  if (faults) return faults.map(wordFault).join(t(" ", ""));
  const { record } = error.members;
  if (error.code === "data_damaged" && record) {
    return t(
      `The stored record ${record} is damaged. Ask whoever runs Playoff to audit it.`,
      `存储的记录 ${record} 已损坏，请联系 Playoff 的管理员进行核查。`,
    );
  }
  const whole: Record<string, string> = {
    offline: t("The server could not be reached. Check the connection.", "无法连接服务器，请检查网络。"),
    try_again: t("The server is busy. Try again in a moment.", "服务器繁忙，请稍后重试。"),
    unauthorized: t("This key is wrong or has been revoked.", "密钥错误或已被撤销。"),
  };
  const kinds: Record<string, string> = {
    invalid_request: "填写有误",
    forbidden: "此密钥没有权限",
    not_found: "未找到",
    conflict: "与当前状态冲突",
    too_large: "内容过大",
    limit_reached: "已达上限",
    data_damaged: "存储的数据已损坏",
    already_redeemed: "优惠券已使用",
  };
  return whole[error.code] ?? t(error.message, `${kinds[error.code] ?? "操作失败"}：${error.message}`);
}

/** A message from the server, or its Chinese wording, in which {0}, {1}… stand for the arguments. */
export function translate(english: string, chinese: string | undefined, args: readonly string[] = []): string {
  return t(english, chinese?.replace(/\{(\d)\}/g, (_, index) => args[Number(index)] ?? "") ?? english);
}
