import { zhe } from "../../../i18n/format.ts";
import { parseAmount } from "../../../ui/staff/amount.ts";
import { t } from "../../../ui/staff/language.ts";
import { Button, Input, Select } from "../../../ui/staff/ui.tsx";
import { type Draft, read, readList, write } from "./draft.ts";
import { Choice, Decimal, GroupIssue, Text, type TextProps, useEditing, useField, Whole } from "./fields.tsx";
import { newTier, rename, tiersOf } from "./tiers.ts";

/** What earns a prize: a time, a score, or just finishing. */
export type Measure = "time" | "score" | "none";

/** Chinese shops think in 折, so the Chinese form says which 折 a percentage is. */
function Percent(props: TextProps) {
  const bp = parseAmount(String(read(useEditing().draft, props.path) ?? "").replace(/[%％]\s*$/, ""), 2);
  const hint = bp && bp < 10_000 ? t("", `即 ${zhe(bp)} 折`) : undefined;
  return <Decimal {...props} hint={hint} />;
}

function PrizeId({ at, placeholder }: { at: string; placeholder?: string }) {
  const { draft, stored, edit } = useEditing();
  const old = String(read(draft, `${at}.renamed_from`));
  const hint = tiersOf(stored).has(old)
    ? t(`Keeps the stock and figures of ${old}.`, `沿用 ${old} 的库存和统计数据。`)
    : undefined;
  const { text, field } = useField({ path: `${at}.id`, label: t("Prize id", "奖项编号"), hint });
  const change = (id: string) => edit((now) => rename(now, at, id || undefined, stored));
  return <Input {...field} placeholder={placeholder} value={text} onInput={change} />;
}

function Supply({ at, pool = false }: { at: string; pool?: boolean }) {
  return (
    <>
      <Whole path={`${at}.stock`} label={t("Stock", "总库存")} placeholder={t("Unlimited", "不限")} applies={!pool} />
      <Whole path={`${at}.daily_stock`} label={t("Daily stock", "每日库存")} placeholder={t("Unlimited", "不限")} />
    </>
  );
}

function Tier({ list, index, measure }: { list: string; index: number; measure: Measure }) {
  const { draft, edit } = useEditing();
  const at = `${list}[${index}]`;
  const name = t(`Prize ${index + 1}`, `奖项 ${index + 1}`);
  const raise = (old: Draft) => {
    const above = `${list}[${index - 1}]`;
    return write(write(old, above, read(old, at)), at, read(old, above));
  };
  // A pool's stock is its codes.
  const chooseCodes = (codes: string) => (old: Draft) =>
    write(write(old, `${at}.codes`, codes || undefined), `${at}.stock`, codes ? undefined : 100);
  return (
    <fieldset class="part" aria-label={name}>
      <div class="card-head">
        <h3>{name}</h3>
        <div class="row">
          {index > 0 && (
            <Button once kind="quiet small" onClick={() => edit(raise)}>
              {t("Move up", "上移")}
            </Button>
          )}
          {readList(draft, list).length > 1 && (
            <Button once kind="quiet small danger" onClick={() => edit((old) => write(old, at, undefined))}>
              {t("Remove", "移除")}
            </Button>
          )}
        </div>
      </div>
      <GroupIssue path={at} label={name} />
      <div class="fields">
        <PrizeId at={at} />
        <Text
          path={`${at}.within`}
          label={t("Finish within", "完成时限")}
          placeholder={t("Any time", "不限，或如 20秒")}
          applies={measure === "time"}
        />
        <Whole
          path={`${at}.min_score`}
          label={t("Score at least", "最低得分")}
          placeholder={t("Any score", "不限")}
          applies={measure === "score"}
        />
        <Percent path={`${at}.percent_off`} label={t("Percent off", "减免百分比")} replaces={`${at}.amount_off`} />
        <Decimal path={`${at}.amount_off`} label={t("Or amount off", "或立减金额")} replaces={`${at}.percent_off`} />
        <Choice
          path={`${at}.codes`}
          label={t("Codes", "券码来源")}
          options={{ "": t("Playoff's", "自动生成"), pool: t("The shop's own", "商家自有券码") }}
          onChange={(codes) => edit(chooseCodes(codes))}
        />
        <Supply at={at} pool={!!read(draft, `${at}.codes`)} />
      </div>
    </fieldset>
  );
}

function Countdown({ at }: { at: string }) {
  return (
    <div class="part">
      <GroupIssue path={at} label={t("The countdown", "倒计时折扣")} />
      <div class="fields">
        <Percent path={`${at}.max_percent_off`} label={t("Most percent off", "最高减免百分比")} />
        <Percent path={`${at}.min_percent_off`} label={t("Least percent off", "最低减免百分比")} placeholder="0" />
        <Decimal path={`${at}.from_percent_off`} label={t("Counts down from", "起始百分比")} placeholder="100" />
        <Decimal path={`${at}.step_percent`} label={t("Falls by", "每次递减")} placeholder="0.5" />
        <Text path={`${at}.every`} label={t("Every", "递减间隔")} placeholder="80ms" />
        <PrizeId at={at} placeholder="countdown" />
        <Supply at={at} />
      </div>
    </div>
  );
}

export function RewardFields({ at, measure }: { at: string; measure: Measure }) {
  const { draft, edit } = useEditing();
  const list = `${at}.tiers`;
  const tiers = readList(draft, list);
  const counting = tiers.length === 0;
  const choose = (kind: string) => (old: Draft) =>
    write(
      old,
      at,
      kind === "tiers"
        ? { tiers: [newTier(old)] }
        : { countdown: { max_percent_off: 30, min_percent_off: 5, stock: 1000 } },
    );
  return (
    <>
      {(measure === "time" || counting) && (
        <Select
          label={t("Reward", "奖励方式")}
          hint={
            counting
              ? t("The discount falls as the clock runs.", "用时越长，折扣越少。")
              : t(
                  "Best first. A player gets the first prize earned that is in stock.",
                  "从高到低排列，玩家获得第一个达标且有库存的奖项。",
                )
          }
          value={counting ? "countdown" : "tiers"}
          options={{ tiers: t("Prizes in tiers", "分档奖项"), countdown: t("Countdown", "倒计时折扣") }}
          onChange={(kind) => edit(choose(kind))}
        />
      )}
      <GroupIssue path={at} label={t("The reward", "奖励")} />
      <GroupIssue path={list} label={t("The prizes", "奖项")} />
      {counting && <Countdown at={`${at}.countdown`} />}
      {tiers.map((_, index) => (
        <Tier key={index} list={list} index={index} measure={measure} />
      ))}
      {!counting && (
        <Button onClick={() => edit((old) => write(old, `${list}[${tiers.length}]`, newTier(old)))}>
          {t("Add a prize", "添加奖项")}
        </Button>
      )}
    </>
  );
}
