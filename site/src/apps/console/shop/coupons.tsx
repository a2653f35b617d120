import { useState } from "preact/hooks";
import type { Board, Move } from "../../../games/kit/game.ts";
import { type Coupon, type CouponEvent, terms } from "../../../ui/staff/coupon.ts";
import { useAction, useLoad } from "../../../ui/staff/hooks.ts";
import { t } from "../../../ui/staff/language.ts";
import { Button, Card, Failure, Form, Input, Notice, type Tone } from "../../../ui/staff/ui.tsx";
import { count, money, offer, seconds, when } from "../../../ui/staff/words.ts";
import { readList } from "../editor/draft.ts";
import { scored } from "../editor/tiers.ts";
import { fetchVersion } from "../editor/version.ts";
import { Await, Badge, Facts, PageHead, Table } from "../parts.tsx";
import { api } from "../session.ts";
import { Replay } from "./replay.tsx";

interface Dossier extends Coupon {
  readonly board: Board;
  readonly moves: readonly Move[];
  readonly counted_ms: number;
  readonly score: number;
  readonly source?: string;
  readonly customer_id?: string;
  readonly lead?: { readonly email?: string; readonly phone?: string };
  readonly flags?: readonly string[];
}

export function Flags({ flags }: { flags?: readonly string[] }) {
  const names: Record<string, string> = {
    steady_pace: t("Machine-even pace", "节奏过于均匀"),
    very_fast: t("Very fast", "速度极快"),
    instant_start: t("No first look", "开局即出手"),
    late_log: t("Sent in late", "提交明显延迟"),
  };
  return (
    <>
      {flags?.map((flag) => (
        <Badge key={flag} tone="warn">
          {names[flag] ?? flag}
        </Badge>
      ))}
    </>
  );
}

function State({ status }: Pick<Coupon, "status">) {
  const looks: Record<Coupon["status"], [Tone, string]> = {
    active: ["good", t("Usable", "可使用")],
    held: ["warn", t("Held for an order", "订单锁定中")],
    redeemed: ["", t("Used", "已使用")],
    expired: ["", t("Expired", "已过期")],
    void: ["bad", t("Void", "已作废")],
  };
  const [tone, name] = looks[status];
  return <Badge tone={tone}>{name}</Badge>;
}

function History({ coupon }: { coupon: Coupon }) {
  const names = {
    claimed: t("Claimed", "领取"),
    held: t("Held", "锁定"),
    released: t("Released", "解除锁定"),
    redeemed: t("Redeemed", "核销"),
    rolled_back: t("Undone", "撤销核销"),
    voided: t("Voided", "作废"),
  };
  type Row = Omit<CouponEvent, "type"> & { type: keyof typeof names };
  const amount = (minor?: number) => (minor ? money(minor, coupon) : "");
  return (
    <Card title={t("History", "记录")}>
      <Table<Row>
        label={t("History", "记录")}
        rows={[{ type: "claimed", at: coupon.claimed_at }, ...(coupon.history ?? [])]}
        columns={[
          [t("When", "时间"), ({ at }) => when(at)],
          [t("What", "事件"), ({ type, reason }) => [names[type], reason].filter(Boolean).join(": ")],
          [t("Where", "地点"), ({ location }) => location],
          [t("Order", "订单"), ({ order_id }) => order_id],
          [t("Order value", "订单金额"), (row) => amount(row.amount_minor)],
          [t("Discount", "优惠金额"), (row) => amount(row.discount_minor)],
        ]}
      />
    </Card>
  );
}

function Void({ code, onDone }: { code: string; onDone(): void }) {
  const [reason, setReason] = useState("");
  const action = useAction();
  function submit() {
    if (!confirm(t(`Void ${code}? This cannot be undone.`, `作废 ${code}？此操作不可恢复。`))) return;
    action.run(() => api.post("/admin/coupons/voids", { code, reason }).finally(onDone));
  }
  return (
    <>
      <Form kind="inline" onSubmit={submit}>
        <Input label={t("Reason to void (optional)", "作废原因（选填）")} value={reason} onInput={setReason} />
        <button type="submit" class="quiet danger" aria-busy={action.busy}>
          {t("Void", "作废")}
        </button>
      </Form>
      <Failure error={action.error} />
    </>
  );
}

/** Offers to undo the redemption that the coupon now pays for, if there is one. */
function Undo({ coupon: { code, history }, onDone }: { coupon: Coupon; onDone(): void }) {
  const action = useAction();
  const sale = history?.[history.length - 1];
  if (sale?.type !== "redeemed") return null;
  const { order_id, location = "" } = sale;
  function undo() {
    const order = [location, order_id].filter(Boolean).join(" · ");
    if (!confirm(t(`Undo the use of ${code} (${order})?`, `撤销 ${code} 的核销（${order}）？`))) return;
    // The undo may have been made even if its reply was lost, so the coupon is read again either way.
    action.run(() => api.post("/admin/coupons/rollbacks", { code, order_id, location }).finally(onDone));
  }
  return (
    <>
      <Button kind="quiet danger" disabled={action.busy} onClick={undo}>
        {t("Undo the redemption", "撤销这笔核销")}
      </Button>
      <Failure error={action.error} />
    </>
  );
}

async function find(code: string) {
  const coupon = await api.post<Dossier>("/admin/coupons/lookups", { code });
  const { file } = await fetchVersion(coupon.campaign);
  return {
    coupon,
    title: String(file.title),
    pictures: readList(file, "brand.tiles").map((hash) => api.picture(String(hash))),
  };
}

export function CouponDetail({ code }: { code: string }) {
  const found = useLoad(() => find(code), []);
  return (
    <Await data={found}>
      {({ coupon, title, pictures }) => (
        <>
          <div class="halves">
            <Card title={coupon.code} aside={<State status={coupon.status} />}>
              <Facts
                facts={[
                  [t("Prize", "奖项"), `${offer(coupon, coupon)} (${coupon.tier})`],
                  [t("Terms", "规则"), terms(coupon)],
                  [
                    t("Campaign", "活动"),
                    <a key="campaign" href={`#/campaigns/${coupon.campaign}`}>
                      {title}
                    </a>,
                  ],
                  [t("Counted time", "计入用时"), seconds(coupon.counted_ms)],
                  [t("Score", "得分"), scored(coupon.board.kind) && count(coupon.score)],
                  [t("Source", "来源"), coupon.source],
                  [t("Customer", "顾客编号"), coupon.customer_id],
                  [t("Contact", "联系方式"), coupon.lead?.email ?? coupon.lead?.phone],
                ]}
              />
              {!!coupon.flags?.length && (
                <Notice tone="warn">
                  <div class="row">
                    <Flags flags={coupon.flags} />
                  </div>
                  {t(
                    "The timing looks scripted. That is a hint, not proof: watch the game.",
                    "操作节奏疑似脚本。这只是提示而非证据，请观看回放。",
                  )}
                </Notice>
              )}
              {coupon.status !== "void" && coupon.status !== "redeemed" && (
                <Void code={coupon.code} onDone={found.reload} />
              )}
              <Undo coupon={coupon} onDone={found.reload} />
            </Card>
            <Replay board={coupon.board} moves={coupon.moves} pictures={pictures} />
          </div>
          <History coupon={coupon} />
        </>
      )}
    </Await>
  );
}

export function Coupons() {
  const [text, setText] = useState("");
  const [search, setSearch] = useState({ code: "", round: 0 });
  return (
    <>
      <PageHead title={t("Find a coupon", "查找优惠券")} />
      <div class="card">
        <Form kind="inline" onSubmit={() => setSearch({ code: text.trim(), round: search.round + 1 })}>
          <Input label={t("Coupon code", "券码")} required value={text} onInput={setText} />
          <button type="submit">{t("Find", "查找")}</button>
        </Form>
      </div>
      {search.code && <CouponDetail key={search.round} code={search.code} />}
    </>
  );
}
