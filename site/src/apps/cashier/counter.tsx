import { useLayoutEffect, useRef } from "preact/hooks";
import { useAction } from "../../ui/staff/hooks.ts";
import { t } from "../../ui/staff/language.ts";
import { Button, Notice } from "../../ui/staff/ui.tsx";
import { explain, refused } from "../../ui/staff/words.ts";
import type { Order } from "./checkout.ts";
import { AmountForm, CodeForm } from "./forms.tsx";
import { useStep, useTapGuard } from "./hooks.ts";
import { Recent } from "./recent.tsx";
import type { MadeSale, Sale } from "./sales.ts";
import { ready, type Step, type Till } from "./till.ts";
import { Verdict } from "./verdict.tsx";

function trouble(error: unknown): string {
  if (refused(error, "rolled_back")) {
    return t("That receipt was undone. Use another receipt number, or none.", "该小票已撤销，请换一个小票号或留空。");
  }
  return explain(error);
}

export function Counter({ till }: { till: Till }) {
  const [step, setStep] = useStep(till);
  const guard = useTapGuard(step);
  const action = useAction();
  const codeInput = useRef<HTMLInputElement>(null);
  const advance = (next: () => Promise<Step>) => action.run(async () => setStep(await next()));
  const reset = () => advance(async () => ready);
  useLayoutEffect(() => {
    if (action.error) scrollTo(0, 0);
  }, [action.error]);

  function look(code: string) {
    return advance(() => {
      // The last customer's yes must not stand beside a code that could not be checked.
      setStep(ready);
      return till.look(code);
    });
  }

  function redeem(order: Order) {
    return advance(() =>
      till.redeem(order).catch((error) => {
        setStep({ name: "amount", coupon: order.coupon });
        throw error;
      }),
    );
  }

  function sendUndo(sale: MadeSale) {
    return advance(() => {
      const undoing = till.beginUndo(sale);
      setStep({ name: "unsure", sale: undoing });
      return till.undo(undoing, sale.state === "undoing");
    });
  }

  function undo(sale: MadeSale) {
    const { code } = sale.coupon;
    if (confirm(t(`Undo the use of ${code}?`, `撤销 ${code} 的核销？`))) sendUndo(sale);
  }

  const retry = (sale: Sale) => (sale.state === "redeeming" ? redeem(sale) : sendUndo(sale));

  const tooSmall = step.name === "no" && step.reason === "below_minimum" ? step.coupon : undefined;
  const idle = step.name !== "amount" && step.name !== "unsure";
  return (
    <main {...guard}>
      {action.error ? <Notice tone="bad">{trouble(action.error)}</Notice> : null}
      {step.name === "ready" && step.keyRevoked && (
        <Notice tone="warn">
          {t(
            "This till's key has been revoked, so it can no longer confirm its last sale, which is listed below. Ask for a new set-up link.",
            "本机密钥已被撤销，无法再确认上一笔核销（见下方列表）。请向管理员索取新的设置链接。",
          )}
        </Notice>
      )}
      {step.name === "amount" && (
        <AmountForm
          coupon={step.coupon}
          typedAhead={codeInput.current?.value ?? ""}
          busy={action.busy}
          onOrder={redeem}
          onCancel={reset}
        />
      )}
      {step.name !== "ready" && step.name !== "amount" && (
        <Verdict key={step.name} answer={step} busy={action.busy}>
          {step.name === "yes" && (
            <Button disabled={action.busy} onClick={() => undo(step.sale)}>
              {t("Undo", "撤销")}
            </Button>
          )}
          {tooSmall && (
            <Button onClick={() => setStep({ name: "amount", coupon: tooSmall })}>
              {t("Change the amount", "修改金额")}
            </Button>
          )}
          {step.name === "unsure" ? (
            <button type="button" class="quiet" aria-busy={action.busy} onClick={() => retry(step.sale)}>
              {t("Try again", "重试")}
            </button>
          ) : (
            <Button onClick={reset}>{t("Next customer", "下一位")}</Button>
          )}
        </Verdict>
      )}
      {idle && <CodeForm input={codeInput} busy={action.busy} focused={step.name === "ready"} onCode={look} />}
      {idle && <Recent sales={till.sales.all()} busy={action.busy} onUndo={undo} onRetry={retry} />}
    </main>
  );
}
