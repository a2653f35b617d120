import { useState } from "preact/hooks";
import { parseAmount } from "../../../ui/staff/amount.ts";
import { useAction } from "../../../ui/staff/hooks.ts";
import { t } from "../../../ui/staff/language.ts";
import { Card, Form, Input, Notice } from "../../../ui/staff/ui.tsx";
import { askForAmount, count, money, points, seconds, share, translate } from "../../../ui/staff/words.ts";
import { type Checked, Refusal, worstCase } from "../editor/check.tsx";
import { type Draft, same } from "../editor/draft.ts";
import { Facts, Table } from "../parts.tsx";
import { api } from "../session.ts";
import { chineseWarnings, describeModel, type Report, type Stage, type Threshold } from "./report.ts";

const ofAll = (bp: number) => share(bp, 10_000);
const hourMs = 3_600_000;

function player(kind: string): string {
  const names: Record<string, string> = {
    slow: t("Slow", "新手"),
    typical: t("Typical", "普通"),
    expert: t("Expert", "高手"),
    bot: t("Bot", "机器人"),
  };
  return names[kind] ?? kind;
}

const threshold = ({ within_ms, min_score = 0 }: Threshold) => (within_ms ? seconds(within_ms) : points(min_score));

function runsOut(ms: number | null): string {
  if (ms === null) return t("Lasts", "不会领完");
  const [hours, days] = [(ms / hourMs).toFixed(1), (ms / hourMs / 24).toFixed(1)];
  return ms < 48 * hourMs ? t(`After ${hours} hours`, `${hours} 小时后`) : t(`After ${days} days`, `${days} 天后`);
}

function StageResults({ stage: { level, scored, results, thresholds } }: { stage: Stage }) {
  const name = level === 0 ? t("Untimed mode", "不计时模式") : t(`Level ${level}`, `第 ${level} 关`);
  if (!thresholds?.length) return null;
  return (
    <>
      <h3>{t(`${name}: what players achieve`, `${name}：玩家成绩`)}</h3>
      <Facts
        kind="figures"
        facts={results.map((r) => [
          player(r.player),
          scored ? points(r.median_score) : seconds(r.median_ms),
          t("Median", "中位数"),
        ])}
      />
      <Table
        label={t(`${name}: thresholds`, `${name}：门槛`)}
        rows={[thresholds]}
        columns={thresholds.map((mark) => [
          t(`Best ${ofAll(mark.share_bp)}`, `前 ${ofAll(mark.share_bp)}`),
          () => threshold(mark),
        ])}
      />
    </>
  );
}

function Results({ report, checked }: { report: Report; checked: Checked }) {
  const cost = (minor: number | null, otherwise: string) => (minor === null ? otherwise : money(minor, report));
  const order = money(report.order_minor, report);
  return (
    <>
      <Facts
        kind="figures"
        facts={[
          [
            t("Expected cost", "预计成本"),
            cost(report.expected_cost_minor, t("Give a typical order", "请填写客单价")),
            t(`Simulated over ${report.days} days`, `模拟 ${report.days} 天`) +
              (report.order_minor ? t(`, on orders of ${order}`, `，客单价 ${order}`) : ""),
          ],
          [t("Worst-case cost", "最高可能成本"), worstCase(checked)],
          [t("Leave with nothing", "未获奖玩家"), ofAll(report.no_prize_bp)],
        ]}
      />
      {report.warnings.map(({ code, message, args }) => (
        <Notice key={message} tone="warn">
          {translate(message, chineseWarnings[code], args)}
        </Notice>
      ))}
      <Table
        label={t("Simulated prizes", "模拟的奖项结果")}
        rows={report.tiers}
        columns={[
          [t("Prize", "奖项"), ({ id }) => id],
          [
            t("Share of players", "获奖比例"),
            ({ share_bp }) => (
              <>
                {ofAll(share_bp)}
                <progress aria-hidden="true" value={share_bp} max={10_000} />
              </>
            ),
          ],
          [t("Coupons", "发券数"), ({ claims, stock }) => count(claims) + (stock === null ? "" : ` / ${count(stock)}`)],
          [t("Runs out", "领完时间"), (tier) => (tier.stock === null ? "–" : runsOut(tier.sold_out_after_ms))],
          [t("Expected cost", "预计成本"), (tier) => cost(tier.expected_cost_minor, "–")],
          [t("Suggested threshold", "建议门槛"), ({ suggested }) => (suggested ? threshold(suggested) : "–")],
        ]}
      />
      {report.stages.map((stage) => (
        <StageResults key={stage.level} stage={stage} />
      ))}
      <h3>{t("The player model", "玩家模型")}</h3>
      <p class="soft">{describeModel(report)}</p>
      <Table
        label={t("The player model", "玩家模型")}
        rows={report.model.players}
        columns={[
          [t("Player", "玩家"), ({ kind }) => player(kind)],
          [t("Share", "占比"), ({ share_bp }) => ofAll(share_bp)],
          [t("Move time", "操作时间"), ({ move_ms }) => (move_ms ? `${move_ms} ms` : "–")],
          [t("Look time", "寻找时间"), ({ look_ms }) => (look_ms ? `${look_ms} ms` : "–")],
          [t("Skill", "水平"), ({ skill }) => `${skill}%`],
        ]}
      />
    </>
  );
}

/** A Chinese keyboard gives full-width digits. */
const digits = (most: number) => `[0-9０-９]{1,${most}}`;
const whole = (typed: string) => Number(typed.normalize("NFKC"));

/** `latest` checks the campaign as it is at that moment. `campaign` is the one in view, to tell when results are old. */
export function Rehearsal({ campaign, latest }: { campaign: Draft; latest(): Promise<Checked> }) {
  const [players, setPlayers] = useState("1000");
  const [days, setDays] = useState("");
  const [order, setOrder] = useState("");
  const [wrong, setWrong] = useState<{ order: string; exponent: number }>();
  const [run, setRun] = useState<{ shown: Draft; checked: Checked; report: Report }>();
  const action = useAction();

  async function rehearse() {
    setRun(undefined);
    const checked = await latest();
    const order_minor = parseAmount(order, checked.currency_exponent);
    const unreadable = order && !order_minor;
    setWrong(unreadable ? { order, exponent: checked.currency_exponent } : undefined);
    if (unreadable) return;
    const traffic = { players_per_day: whole(players), days: whole(days) || undefined, order_minor };
    const report = await api.post<Report>("/admin/rehearsals", { campaign: checked.campaign, ...traffic });
    setRun({ shown: campaign, checked, report });
  }
  return (
    <Card title={t("Rehearsal", "演练")}>
      <p class="soft">
        {t(
          "Simulated players play the real game, to show who wins what, when stock runs out and what it costs.",
          "让模拟玩家玩真实的游戏，预估谁能获奖、库存何时领完、成本是多少。",
        )}
      </p>
      <Form kind="inline" onSubmit={() => action.run(rehearse)}>
        <Input
          label={t("Players a day", "每日玩家数")}
          inputMode="numeric"
          pattern={digits(9)}
          required
          value={players}
          onInput={setPlayers}
        />
        <Input
          label={t("Days (optional)", "天数（选填）")}
          inputMode="numeric"
          pattern={digits(3)}
          value={days}
          onInput={setDays}
        />
        <Input
          label={t("Typical order (optional)", "客单价（选填）")}
          inputMode="decimal"
          error={wrong?.order === order ? askForAmount(wrong.exponent) : undefined}
          value={order}
          onInput={setOrder}
        />
        <button type="submit" aria-busy={action.busy}>
          {t("Rehearse", "开始演练")}
        </button>
      </Form>
      <Refusal error={action.error} />
      {run && !same(run.shown, campaign) && !same(run.checked.campaign, campaign) && (
        <Notice>{t("The campaign has changed since this rehearsal.", "演练之后活动已有修改。")}</Notice>
      )}
      {run && <Results checked={run.checked} report={run.report} />}
    </Card>
  );
}
