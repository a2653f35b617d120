// A rehearsal's report, as functions/internal/campaign/rehearsal writes it. Shares are in basis points.
import type { Currency } from "../../../i18n/format.ts";
import { t } from "../../../ui/staff/language.ts";

export interface Threshold {
  readonly share_bp: number;
  readonly within_ms?: number;
  readonly min_score?: number;
}

export interface Stage {
  /** From 1; 0 is the untimed mode. */
  readonly level: number;
  readonly scored: boolean;
  readonly results: readonly { player: string; median_ms: number; median_score: number }[];
  readonly thresholds: readonly Threshold[] | null;
}

export interface Warning {
  readonly code: string;
  readonly message: string;
  readonly args: readonly string[];
}

export interface Report extends Currency {
  readonly days: number;
  readonly model: {
    readonly players: readonly { kind: string; share_bp: number; move_ms: number; look_ms: number; skill: number }[];
    readonly plays: number;
    readonly untimed_bp: number;
    readonly description: string;
  };
  readonly stages: readonly Stage[];
  readonly tiers: readonly {
    id: string;
    share_bp: number;
    claims: number;
    stock: number | null;
    sold_out_after_ms: number | null;
    expected_cost_minor: number | null;
    suggested: Threshold | null;
  }[];
  readonly no_prize_bp: number;
  readonly order_minor: number;
  readonly expected_cost_minor: number | null;
  readonly warnings: readonly Warning[];
}

export const chineseWarnings: Readonly<Record<string, string>> = {
  unlimited_tier: "奖项 {0} 没有库存上限，成本无法封顶。",
  uncapped_tier: "奖项 {0} 按比例优惠但没有单券最高优惠，成本无法封顶。",
  nobody_reaches: "几乎没有人能达到奖项 {0}。",
  everybody_reaches: "几乎人人都能达到奖项 {0}。",
  nobody_gets_most: "几乎没有人快到能拿 {0} 的最大折扣。",
  everybody_gets_most: "几乎人人都能拿到 {0} 的最大折扣。",
  sells_out_early: "奖项 {0} 会在第 {1} 天领完（共 {2} 天）。",
  pool_codes: "奖项 {0} 约需导入 {1} 个券码。",
  pace_refuses_people: "“平均每步最短用时”会拒绝约 {0}% 玩家的全部成绩。",
};

export function describeModel({ model, stages }: Report): string {
  const ladder = stages.some(({ level }) => level > 1);
  return t(
    model.description,
    `以下是假设，并非对真实顾客的测量。玩家均匀到来，每人只来一次，玩 ${model.plays} 局取最好成绩，领一张券并使用。` +
      "计时游戏中，每步用时 = 操作时间 + 寻找时间 × 剩余方块数 ÷ 可走步数，人与人、局与局之间有随机差异。" +
      "计分游戏中，水平是经过思考的步数所占比例，其余随机。机器人以规则允许的最快速度操作。无人使用提示，也没有网络延迟。" +
      (ladder ? "玩家会挑战每个已解锁的关卡，领取最高一关的奖励。" : "") +
      (model.untimed_bp ? `${model.untimed_bp / 100}% 的玩家选择不计时模式。` : ""),
  );
}
