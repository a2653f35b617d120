import { useLayoutEffect, useRef } from "preact/hooks";
import type { Coupon } from "../../ui/staff/coupon.ts";
import { dateTime, money, offer } from "../../ui/staff/format.ts";
import { t } from "../../ui/staff/language.ts";
import { explain, refused } from "../../ui/staff/problems.ts";
import type { Parent } from "../../ui/staff/ui.tsx";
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
    return [t("till.noSuchCode"), t("till.checkCode")];
  }
  switch (reason) {
    case "already_redeemed": {
      const use = coupon.history?.filter(({ type }) => type === "redeemed").pop();
      const place = use?.location ?? t("till.onlineCheckout");
      const used = use ? [t("till.usedAt", { place, time: dateTime(use.at) })] : [];
      return [t("till.alreadyUsed"), ...used];
    }
    case "coupon_expired":
      return [t("till.expired"), coupon.expires_at ? dateTime(coupon.expires_at) : ""];
    case "coupon_held":
      return [t("till.held"), t("till.heldHint")];
    case "below_minimum": {
      const least = money(coupon.min_order_minor ?? 0, coupon);
      return [t("till.belowMinimum", { amount: least }), t("till.notUsed")];
    }
    case "wrong_customer":
      return [t("till.wrongCustomer")];
    default:
      return [t("till.cancelledByShop")];
  }
}

function whyNotUndone(cause: unknown): string {
  if (!refused(cause, "forbidden")) return explain(cause);
  return t("till.madeWithOtherKey");
}

/** The heading, the reason and any further line for a sale that is neither a yes nor a no. */
function statusLines(answer: Exclude<Answer, { name: "yes" | "no" }>, busy: boolean): string[] {
  if (answer.name === "undone") return [t("till.undone"), t(`till.afterUndo.${answer.sale.coupon.status}`)];
  if (answer.name === "not-undone") {
    return [t("till.notUndone"), t("till.nothingWasChanged"), whyNotUndone(answer.cause)];
  }
  const undoing = answer.sale.state === "undoing";
  if (undoing && busy) return [t("till.undoing"), t("till.waitingForServer")];
  const advice = refused(answer.cause, "unauthorized") ? t("till.keyRevoked") : t("till.checkConnection");
  const more = undoing ? t("till.undoUnknown") : t("till.safeToRetry");
  return [t("till.noAnswerYet"), advice, more];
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
        <h2>{t("till.yes")}</h2>
        <p class="reason">{t("till.charge")}</p>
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
        <h2>{t("till.no")}</h2>
        <p class="reason">{reason}</p>
        <p>{more}</p>
        <p class="code">{answer.code}</p>
      </>
    );
  }
  const { coupon, amount_minor } = answer.sale;
  const [heading, reason, more] = statusLines(answer, busy);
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
