import { useLayoutEffect, useRef } from "preact/hooks";
import type { Coupon } from "../../ui/staff/coupon.ts";
import { t } from "../../ui/staff/language.ts";
import type { Parent } from "../../ui/staff/ui.tsx";
import { explain, money, offer, refused, when } from "../../ui/staff/words.ts";
import type { Step } from "./till.ts";

export type Answer = Exclude<Step, { name: "ready" | "amount" }>;

// Shape and words carry the answer as well as colour.
const marks = {
  yes: "M7 12.5l3.5 3.5 6.5-7",
  no: "M8 8l8 8M16 8l-8 8",
  unsure: "M12 6.5v7M12 17.2v.1",
  undone: "M17 12H7l4-4M7 12l4 4",
  "not-undone": "M8 8l8 8M16 8l-8 8",
};

/** The reason for a no, and what else the cashier can tell the customer. */
function reasons(reason: string, coupon?: Coupon): string[] {
  if (!coupon || reason === "not_found") {
    return [t("No such code", "券码不存在"), t("Check the code and try again.", "请核对券码后重试。")];
  }
  switch (reason) {
    case "already_redeemed": {
      const use = coupon.history?.filter(({ type }) => type === "redeemed").pop();
      const place = use?.location ?? t("the online checkout", "线上商店");
      const used = use ? [t(`At ${place}, ${when(use.at)}`, `${place}，${when(use.at)}`)] : [];
      return [t("Already used", "此券已使用"), ...used];
    }
    case "coupon_expired":
      return [t("Expired", "此券已过期"), coupon.expires_at ? when(coupon.expires_at) : ""];
    case "coupon_held":
      return [
        t("In use for another order", "此券正被另一笔订单占用"),
        t("It is free again if that order is not paid.", "那笔订单未付款时会自动释放。"),
      ];
    case "below_minimum": {
      const least = money(coupon.min_order_minor ?? 0, coupon);
      return [
        t(`The order must be at least ${least}`, `订单需满${least}`),
        t("The coupon has not been used.", "此券未被核销。"),
      ];
    }
    case "wrong_customer":
      return [t("It belongs to another customer", "此券属于其他顾客")];
    default:
      return [t("Cancelled by the shop", "此券已被商家作废")];
  }
}

/** What has become of a coupon whose sale was undone. */
function afterUndo({ status }: Coupon): string {
  return {
    active: t("The customer can use the coupon again.", "顾客可以再次使用此券。"),
    held: t("The coupon is now in use for another order.", "此券正被另一笔订单占用。"),
    redeemed: t("The coupon has been spent, and is no longer usable.", "此券已被使用，不能再用。"),
    expired: t("The coupon has expired, and is no longer usable.", "此券已过期，不能再用。"),
    void: t("The shop has cancelled the coupon.", "此券已被商家作废，不能再用。"),
  }[status];
}

function whyNotUndone(cause: unknown): string {
  if (!refused(cause, "forbidden")) return explain(cause);
  return t(
    "It was made with another key. Ask an admin to revoke that key, or to undo the sale in the console.",
    "这笔核销由另一把密钥完成。请管理员撤销那把密钥，或在控制台撤销这笔核销。",
  );
}

/** The heading, the reason and any further line for a sale that is neither a yes nor a no. */
function account(answer: Exclude<Answer, { name: "yes" | "no" }>, busy: boolean): string[] {
  if (answer.name === "undone") return [t("Undone", "已撤销"), afterUndo(answer.sale.coupon)];
  if (answer.name === "not-undone") {
    return [t("Not undone", "未能撤销"), t("Nothing was changed.", "这笔核销没有变动。"), whyNotUndone(answer.cause)];
  }
  const undoing = answer.sale.state === "undoing";
  if (undoing && busy) return [t("Undoing…", "正在撤销…"), t("Waiting for the server.", "正在等待服务器确认。")];
  const advice = refused(answer.cause, "unauthorized")
    ? t("This till's key has been revoked. Set it up again, then try again.", "本机密钥已被撤销，请重新设置后重试。")
    : t("Check the connection and try again.", "请检查网络后重试。");
  const more = undoing
    ? t("The sale may or may not have been undone.", "尚不确定这笔核销是否已撤销。")
    : t("The coupon cannot be used twice.", "不会重复核销。");
  return [t("No answer yet", "尚未确认"), advice, more];
}

interface Props {
  answer: Answer;
  busy: boolean;
}

function Body({ answer, busy }: Props) {
  if (answer.name === "yes") {
    const { coupon, amount_minor, discount_minor, total_minor } = answer.sale;
    return (
      <>
        <h2>{t("Yes", "核销成功")}</h2>
        <p class="reason">{t("Charge", "应收")}</p>
        <p class="charge">{money(total_minor, coupon)}</p>
        <p>
          {money(amount_minor, coupon)} − {money(discount_minor, coupon)} · {offer(coupon, coupon)}
        </p>
        <p class="code">{coupon.code}</p>
      </>
    );
  }
  if (answer.name === "no") {
    const [reason, more] = reasons(answer.reason, answer.coupon);
    return (
      <>
        <h2>{t("No", "不可用")}</h2>
        <p class="reason">{reason}</p>
        <p>{more}</p>
        <p class="code">{answer.code}</p>
      </>
    );
  }
  const { coupon, amount_minor } = answer.sale;
  const [heading, reason, more] = account(answer, busy);
  return (
    <>
      <h2>{heading}</h2>
      <p class="reason">{reason}</p>
      {more && <p>{more}</p>}
      <p>
        <span class="code">{coupon.code}</span> · {money(amount_minor, coupon)}
      </p>
    </>
  );
}

export function Verdict({ answer, busy, children }: Parent & Props) {
  const panel = useRef<HTMLElement>(null);
  // Taking the focus reads the answer out, and puts away a phone's keyboard.
  useLayoutEffect(() => {
    panel.current?.focus();
    scrollTo(0, 0);
  }, [answer]);
  return (
    <section ref={panel} class={`verdict ${answer.name}`} tabIndex={-1}>
      <div role="alert">
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <circle cx="12" cy="12" r="10.5" />
          <path d={marks[answer.name]} />
        </svg>
        <Body answer={answer} busy={busy} />
      </div>
      <div class="actions">{children}</div>
    </section>
  );
}
