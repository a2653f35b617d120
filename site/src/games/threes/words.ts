import type { Language } from "../kit/game.ts";

const en = {
  name: "Threes",
  rules:
    "Swipe or use the arrows to slide the cards. 1 and 2 make 3; from 3 up, equal cards add up. Bigger cards score far more.",
  limit: (moves: number) => ` You have ${moves} ${moves === 1 ? "move" : "moves"}.`,
  keys: "Arrow keys slide the cards. Shift with an arrow key looks round the board, and R reads all of it.",
  faceDown: "face down",
  empty: "empty",
  next: "Next",
  movesLeft: "Moves",
  slide: { left: "Slide left", up: "Slide up", down: "Slide down", right: "Slide right" },
  slid: { left: "Left.", up: "Up.", down: "Down.", right: "Right." },
  stuck: "Nothing can slide that way.",
  made: (values: readonly number[]) => `Made ${values.join(", ")}.`,
  entered: (value: number, where: string) => `New ${value} at ${where}.`,
  score: (score: number) => `Score ${score}.`,
  coming: (value: number) => `Next card ${value}.`,
  over: "No moves left.",
  row: (row: number, cards: readonly string[]) => `Row ${row}: ${cards.join(", ")}.`,
  lessonSwipe: "Swipe or use arrows",
  lessonSmall: "1 and 2 make 3",
  lessonTwins: "From 3, twins add up",
};

const zh: typeof en = {
  name: "小三传奇",
  rules: "滑动屏幕或按方向键移动卡片。1 和 2 合成 3；从 3 开始，相同的数字可以合并。数字越大，得分越高。",
  limit: (moves) => `共 ${moves} 步。`,
  keys: "方向键移动卡片。Shift 加方向键查看棋盘，按 R 朗读整个棋盘。",
  faceDown: "未翻开",
  empty: "空",
  next: "下一张",
  movesLeft: "剩余",
  slide: { left: "向左滑", up: "向上滑", down: "向下滑", right: "向右滑" },
  slid: { left: "向左。", up: "向上。", down: "向下。", right: "向右。" },
  stuck: "这个方向无法移动。",
  made: (values) => `合成${values.join("、")}。`,
  entered: (value, where) => `新卡片${value}，在${where}。`,
  score: (score) => `得分${score}。`,
  coming: (value) => `下一张是${value}。`,
  over: "游戏结束。",
  row: (row, cards) => `第${row}行：${cards.join("、")}。`,
  lessonSwipe: "滑动屏幕，或按方向键",
  lessonSmall: "1 和 2 合成 3",
  lessonTwins: "从 3 开始，相同数字合并",
};

export type Words = typeof en;
export const WORDS: Record<Language, Words> = { en, zh };
