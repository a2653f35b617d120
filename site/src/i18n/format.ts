// Money, discounts and times as people read them. None of it uses Intl, whose first call holds up the shopper's
// first view by a fifth of a second on a slow phone. A test compares the two.
import type { Language } from "../games/kit/game.ts";

/** The exponent comes from the server, because browsers disagree on the decimals of IDR, HUF and COP. */
export interface Currency {
  readonly currency: string;
  readonly currency_exponent: number;
}

/** A percentage or an amount off; exactly one is set. */
export interface Discount {
  readonly percent_off_bp?: number;
  readonly amount_off_minor?: number;
}

export const locale = (language: Language): string => (language === "zh" ? "zh-CN" : "en");

/** Minor units as plain decimal text: 1250 with exponent 2 is "12.50". */
export function decimal(minor: number, exponent: number): string {
  const digits = String(Math.abs(minor)).padStart(exponent + 1, "0");
  const point = digits.length - exponent;
  return (minor < 0 ? "-" : "") + digits.slice(0, point) + (exponent > 0 ? `.${digits.slice(point)}` : "");
}

/** A number with commas between its thousands. */
export const grouped = (n: number | string): string =>
  String(n).replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));

const signs = {
  BRL: "R$",
  CAD: "CA$",
  EUR: "€",
  GBP: "£",
  HKD: "HK$",
  ILS: "₪",
  INR: "₹",
  KRW: "₩",
  MXN: "MX$",
  NZD: "NZ$",
  TWD: "NT$",
  VND: "₫",
};
const signsIn: Record<Language, Record<string, string | undefined>> = {
  en: { ...signs, AUD: "A$", CNY: "CN¥", JPY: "¥", PHP: "₱", USD: "$" },
  zh: { ...signs, AUD: "AU$", CNY: "¥", JPY: "JP¥", USD: "US$" },
};

/** "$12.50", or "CHF 12.50" for a currency with no sign. With `short`, a whole amount drops its decimals: "$12". */
export function money(minor: number, unit: Currency, language: Language, short = false): string {
  const amount = grouped(decimal(Math.abs(minor), unit.currency_exponent));
  const sign = signsIn[language][unit.currency] ?? `${unit.currency}\u00a0`;
  return (minor < 0 ? "-" : "") + sign + (short ? amount.replace(/\.0+$/, "") : amount);
}

/** Basis points as a percentage, without the sign: 1550 is "15.5". With `steady`, it keeps at least that many decimals. */
export const percent = (bp: number, steady = 0): string => trim(decimal(bp, 2), steady);

/** Basis points off as 折, the tenths of the price that are still paid: 1500 is "8.5", or "8.50" with `steady` 2. */
export const zhe = (bp: number, steady = 0): string => trim(decimal(10_000 - bp, 3), steady);

function trim(text: string, decimals: number): string {
  const shortest = text.indexOf(".") + 1 + decimals;
  return (text.slice(0, shortest) + text.slice(shortest).replace(/0+$/, "")).replace(/\.$/, "");
}

/** "15% off" and "$5 off"; "8.5折" and "减¥5". */
export function discount(off: Discount, unit: Currency, language: Language): string {
  if (off.amount_off_minor) {
    const amount = money(off.amount_off_minor, unit, language, true);
    return language === "zh" ? `减${amount}` : `${amount} off`;
  }
  const bp = off.percent_off_bp ?? 0;
  if (language === "zh") return bp === 10_000 ? "免单" : `${zhe(bp)}折`;
  return `${percent(bp)}% off`;
}

/** A date and time to the minute, in the reader's own zone. */
export function dateTime(instant: string | number, language: Language): string {
  const at = new Date(instant);
  const [year, day, hour] = [at.getFullYear(), at.getDate(), at.getHours()];
  const minute = String(at.getMinutes()).padStart(2, "0");
  if (language === "zh") return `${year}年${at.getMonth() + 1}月${day}日 ${hour}:${minute}`;
  return `${at.toDateString().slice(4, 7)} ${day}, ${year}, ${hour % 12 || 12}:${minute} ${hour < 12 ? "AM" : "PM"}`;
}
