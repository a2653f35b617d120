// What the server says about webhook deliveries, in the language that the page is shown in.
import { locale, t } from "../../../ui/staff/language.ts";
import type { Tone } from "../../../ui/staff/ui.tsx";
import { count } from "../../../ui/staff/words.ts";

export interface Status {
  readonly endpoint: string;
  readonly url: string;
  readonly state: string;
  readonly waiting: number;
  readonly failed: number;
  readonly estimated: boolean;
  readonly oldest_at?: string;
  readonly last_error?: string;
  readonly last_error_at?: string;
  readonly next_attempt_at?: string;
  readonly sending_all: boolean;
}

export const eventNames = (): Record<string, string> => ({
  "coupon.claimed": t("Claimed", "领券"),
  "coupon.redeemed": t("Redeemed", "核销"),
  "coupon.rolled_back": t("Rolled back", "撤销核销"),
  "tier.sold_out": t("Sold out", "库存领完"),
});
export const eventName = (type: string): string => eventNames()[type] ?? type;

export function stateOf({ state }: Status): { name: string; tone: Tone } {
  const states: Record<string, { name: string; tone: Tone }> = {
    ok: { name: t("Working", "正常"), tone: "good" },
    behind: { name: t("Behind", "有积压"), tone: "warn" },
    throttled: { name: t("Slowed down", "已限速"), tone: "warn" },
    failing: { name: t("Failing", "发送失败"), tone: "bad" },
    disabled: { name: t("Disabled", "已停用"), tone: "bad" },
  };
  return states[state] ?? { name: state, tone: "warn" };
}

export const waitingCount = ({ waiting, estimated }: Status): string =>
  (estimated ? t("about ", "约 ") : "") + count(waiting);

/** The phrases of functions/internal/connector/webhook. An older release's other errors stay in English. */
const chineseErrors: Record<string, string> = {
  "the endpoint did not answer in time": "对方未在限时内响应",
  "the endpoint refused the connection": "对方拒绝连接",
  "the endpoint's name could not be resolved": "无法解析对方的域名",
  "the endpoint's certificate is expired, untrusted or for another name": "对方的证书已过期、不受信任或与域名不符",
  "the endpoint has a private address, and this server does not allow private webhooks":
    "对方是内网地址，此服务器不允许向内网发送",
  "the connection failed before the endpoint gave an HTTP answer": "连接失败，对方没有返回 HTTP 响应",
};

export function wordError(error = ""): string {
  const chinese = error
    .replace(/^the endpoint answered /, "对方返回 ")
    .replace(/^the stored record (\S+) is damaged$/, "存储的记录 $1 已损坏");
  return t(error.replace(/^the /, "The "), chineseErrors[error] ?? chinese);
}

/** "3 hours ago" or "in 5 minutes". */
export function fromNow(instant: string): string {
  const seconds = (Date.parse(instant) - Date.now()) / 1000;
  const units = [
    ["day", 86_400],
    ["hour", 3600],
    ["minute", 60],
  ] as const;
  const [unit, size] = units.find(([, length]) => Math.abs(seconds) >= 1.5 * length) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(locale(), { numeric: "always" }).format(Math.round(seconds / size), unit);
}

export const nextAttempt = (instant?: string): string =>
  instant ? (Date.parse(instant) > Date.now() ? fromNow(instant) : t("Due now", "即将发送")) : "";
