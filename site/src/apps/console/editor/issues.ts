import { Problem } from "../../../api/client.ts";
import { translate } from "../../../ui/staff/words.ts";

/** One thing that the server finds wrong with a campaign. */
export interface Issue {
  readonly path: string;
  readonly line?: number;
  readonly code: string;
  readonly message: string;
  readonly args?: readonly string[];
}

/** The codes are those of functions/internal/campaign/file/issue.go, which words them in English. */
export const chinese: Readonly<Record<string, string>> = {
  syntax: "不是有效的 YAML 或 JSON：{0}",
  too_large: "超过了 {0} KB",
  unknown_field: "不是已知字段，此处可用：{0}",
  repeated: "重复出现",
  no_value: "没有填值；以 # 开头的文字需要加引号",
  required: "必须填写",
  not_object: "必须是一组字段",
  not_list: "必须是列表",
  not_text: "必须是单个值",
  not_boolean: "必须是 true 或 false，而不是 {0}",
  not_integer: "必须是整数，例如 1000，而不是 {0}",
  not_decimal: "必须是不带符号和分隔符的数字，例如 1250.50，而不是 {0}",
  too_precise: "最多 {0} 位小数",
  not_duration: "必须是时长，例如 200ms、10s、15m、2h 或 7d，而不是 {0}",
  not_date: "必须是年份在前的日期或时间，例如 2027-03-07 或 2027-03-07 18:00，而不是 {0}",
  not_timezone: "必须是时区，例如 Asia/Shanghai，而不是 {0}",
  not_currency: "必须是货币代码，例如 CNY 或 USD，而不是 {0}",
  not_country: "必须是两个字母的国家或地区代码，例如 CN 或 AU，而不是 {0}",
  not_id: "最多 64 个字母、数字、- 或 _，并以字母或数字开头",
  not_color: "必须是颜色值，例如 #d9480f",
  not_url: "必须是以 https:// 或 http:// 开头的网址",
  not_origin: "必须是不带路径的网站地址，例如 https://shop.example",
  not_picture: "必须是已上传的图片",
  not_one_of: "必须是以下之一：{0}",
  out_of_range: "必须在 {0} 到 {1} 之间",
  too_long: "最多 {0} 个字符",
  too_many: "最多 {0} 项",
  one_of_two: "{0} 和 {1} 必须填写且只能填写一个",
  not_with: "不能与 {0} 同时使用",
  needs: "还需要填写 {0}",
  not_after: "必须晚于 {0}",
  not_above: "不能大于 {0}",
  needs_timed_game: "只适用于计时的游戏",
  needs_score: "只适用于计分的游戏",
  duplicate_tier: "与另一个奖项的编号重复",
  tier_order: "比 {0} 更优惠也更难获得，必须排在它前面",
  game: "游戏设置有误：{0}",
  budget_no_stock: "无法保证：奖项 {0} 没有库存上限",
  budget_no_cap: "无法保证：奖项 {0} 按比例优惠，需要填写单券最高优惠",
  over_budget: "低于最高可能成本 {0}",
  budget_spoken: "低于 {0}，即计入此前版本的优惠券和游戏后的最高可能成本",
  budget_uncapped: "无法保证：奖项 {0} 曾在没有单券最高优惠的情况下发放",
  budget_two_steps: "已被库存占用：请先保存较低的库存，再提高奖励或降低预算",
  locked: "活动有人参与后不能再修改",
  pool_change: "奖项 {0} 不能在导入券码和自动生成之间切换，请换一个编号",
  tier_id_used: "不能同时包含 {0} 和 {1}：其中一个由另一个改名而来，两者共用库存。请给新奖项换一个没用过的编号",
  tier_id_taken: "不能把 {0} 改名为 {1}：另一个奖项用过这个编号，它的库存记在这个编号下",
  id_mismatch: "必须与地址中的编号 {0} 一致",
  not_months: "请按天填写，例如 90天，因为月和年的长度不固定；不能是 {0}",
  not_zhe: "请填写减免的百分比，例如 7 折填 30，而不是 {0}",
  comma_in_number: "的值 {0} 含有逗号，而花括号内的逗号表示值已结束；请写成 1000 或 12.50 这样的数字",
  comma_in_text: "在花括号内，{0} 后的逗号会把文字截断；请给文字加上英文引号",
  wide_punctuation: "使用了全角的“{0}”，请改用半角的“{1}”",
  no_space: "的冒号后面需要一个普通空格",
  code_fence: "含有从聊天或网页复制来的 ``` 行，请删除这一行",
  odd_indent: "的缩进含有全角空格或不换行空格，请改用普通空格",
  cut_short: "只读到 {0}，因为 {1} 被当成了注释；请给整个值加上英文引号",
  tiny_percent: "只减免 {0}；如果想减免 {1}，请直接这样填写",
  brief_validity: "只有 {0}，优惠券很快就会过期；m 表示分钟，三个月请填 90天",
  in_the_past: "已经过去，顾客无法参与",
  no_country: "没有填写，而时区 {0} 不属于任何国家或地区，顾客必须输入 + 和国家代码",
  unreachable_time: "无法达到：规则允许的最快一局也要 {0}",
  unreachable_score: "无法达到：在这个步数上限内，得分不可能超过 {0}",
  unreachable_tier: "永远不会发出：达标的玩家都会获得排在前面且不限量的 {0}",
  unreachable_top: "无法获得：规则允许的最快一局也要 {0}，只能减免 {1}",
  unreachable_countdown: "不会发出奖励：规则允许的最快一局也要 {0}，那时折扣已降到 0",
};

export const wording = ({ code, message, args }: Issue): string => translate(message, chinese[code], args);

export function issuesOf(error: unknown): readonly Issue[] {
  return error instanceof Problem && Array.isArray(error.members.errors) ? error.members.errors : [];
}
