import type { Language } from "../kit/game.ts";

const en = {
  name: "Link",
  rules: "Tap two matching pictures that a line with at most two turns can join. Clear the board as fast as you can.",
  around: " The line may run round the outside.",
  walls: " Walls block it.",
  keys: "Arrow keys move, Page Up and Page Down skip to a tile, Enter or Space picks it, Escape lets it go.",
  hintKey: " H asks for a hint.",
  faceDown: "face down",
  empty: "empty",
  wall: "wall",
  arts: (
    "apple,star,fish,clover,grapes,carrot,panda,flower,umbrella,mushroom,moon,watermelon,diamond," +
    "banana,rocket,ice cream,heart,frog,lantern,cloud,cat,boat,butterfly,key,teacup,tree"
  ).split(","),
  photo: (number: number) => `picture ${number}`,
  selected: (picture: string) => `Picked ${picture}.`,
  released: "Nothing picked.",
  unequal: "Not a pair.",
  blocked: "No clear path!",
  shuffled: "No moves left: shuffled!",
  matched: (picture: string) => `Matched ${picture}.`,
  left: (pairs: number) => (pairs ? `${pairs} ${pairs === 1 ? "pair" : "pairs"} left.` : "Board cleared!"),
  hint: "Hint",
  cost: (seconds: number) => `+${seconds} s`,
  hintsLeft: (count: number) => `${count} left`,
  hinted: (picture: string, first: string, second: string) => `Hint: ${picture} at ${first} and at ${second}.`,
};

const zh: typeof en = {
  name: "连连看",
  rules: "点选两个相同的图案，连线转弯不超过两次即可消除。越快清空越好。",
  around: "连线可以绕到棋盘外。",
  walls: "墙会挡住连线。",
  keys: "方向键移动，Page Up 和 Page Down 跳到相邻图案，回车或空格选中，Esc 取消。",
  hintKey: "按 H 获取提示。",
  faceDown: "未翻开",
  empty: "空",
  wall: "墙",
  arts: (
    "苹果,星星,小鱼,四叶草,葡萄,胡萝卜,熊猫,花朵,雨伞,蘑菇,月亮,西瓜,钻石," +
    "香蕉,火箭,冰淇淋,爱心,青蛙,灯笼,云朵,小猫,帆船,蝴蝶,钥匙,茶杯,松树"
  ).split(","),
  photo: (number) => `图案${number}`,
  selected: (picture) => `已选中${picture}。`,
  released: "已取消选择。",
  unequal: "图案不同。",
  blocked: "连不通！",
  shuffled: "无牌可消，已重新排列！",
  matched: (picture) => `已消除${picture}。`,
  left: (pairs) => (pairs ? `还剩${pairs}对。` : "全部消除！"),
  hint: "提示",
  cost: (seconds) => `+${seconds}秒`,
  hintsLeft: (count) => `剩${count}次`,
  hinted: (picture, first, second) => `提示：${picture}，在${first}和${second}。`,
};

export type Words = typeof en;
export const WORDS: Record<Language, Words> = { en, zh };

export const keysOf = (words: Words, hints?: number): string => words.keys + (hints ? words.hintKey : "");
