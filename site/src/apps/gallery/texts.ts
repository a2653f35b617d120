import type { Language } from "../../games/kit/game.ts";

const en = {
  otherLanguage: "中文",
  stranger: (host: string) => `These campaigns come from ${host}.`,
  title: "Play for your discount",
  lede: "Pick a puzzle. The better you play, the bigger the coupon.",
  levels: (n: number) => `${n} levels`,
  countdown: "Countdown",
  untimed: "Untimed mode",
  play: (prize: string) => (prize ? `Play for up to ${prize}` : "Play"),
  closed: { not_started: "Coming soon", ended: "Ended", paused: "Paused", sold_out: "All prizes are gone" },
  empty: "No campaign is listed here yet.",
  failed: "The campaigns could not be loaded. Check your connection and reload the page.",
  console: "Shop console",
  cashier: "Cashier",
};

export const words: Record<Language, typeof en> = {
  en,
  zh: {
    otherLanguage: "English",
    stranger: (host) => `这些活动来自 ${host}。`,
    title: "玩游戏，赢折扣",
    lede: "挑一个小游戏。玩得越好，优惠越大。",
    levels: (n) => `共 ${n} 关`,
    countdown: "折扣倒计时",
    untimed: "可不计时",
    play: (prize) => (prize ? `去挑战，最高${prize}` : "去挑战"),
    closed: { not_started: "即将开始", ended: "已结束", paused: "暂停中", sold_out: "奖品已领完" },
    empty: "这里还没有活动。",
    failed: "活动加载失败，请检查网络后刷新。",
    console: "商家后台",
    cashier: "收银核销",
  },
};
