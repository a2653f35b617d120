import { useLayoutEffect, useRef } from "preact/hooks";
import { useAction } from "../../ui/staff/hooks.ts";
import { t } from "../../ui/staff/language.ts";
import { explain, refused } from "../../ui/staff/problems.ts";
import { Button, Notice } from "../../ui/staff/ui.tsx";
import type { Order } from "./checkout.ts";
import { AmountForm, CodeForm } from "./forms.tsx";
import { useStep, useTapGuard } from "./hooks.ts";
import { Recent } from "./recent.tsx";
import type { MadeSale, Sale } from "./sales.ts";
import { ready, type Step, type Till } from "./till.ts";
import { Verdict } from "./verdict.tsx";

function errorMessage(error: unknown): string {
  if (refused(error, "rolled_back")) {
    return t("till.receiptUndone");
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
    if (confirm(t("till.confirmUndo", { code }))) sendUndo(sale);
  }

  const retry = (sale: Sale) => (sale.state === "redeeming" ? redeem(sale) : sendUndo(sale));

  const tooSmall = step.name === "no" && step.reason === "below_minimum" ? step.coupon : undefined;
  const idle = step.name !== "amount" && step.name !== "unsure";
  return (
    <main {...guard}>
      {action.error ? <Notice tone="bad">{errorMessage(action.error)}</Notice> : null}
      {step.name === "ready" && step.keyRevoked && <Notice tone="warn">{t("till.revokedAfterSale")}</Notice>}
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
              {t("till.undo")}
            </Button>
          )}
          {tooSmall && (
            <Button onClick={() => setStep({ name: "amount", coupon: tooSmall })}>{t("till.changeAmount")}</Button>
          )}
          {step.name === "unsure" ? (
            <button type="button" class="quiet" aria-busy={action.busy} onClick={() => retry(step.sale)}>
              {t("common.tryAgain")}
            </button>
          ) : (
            <Button onClick={reset}>{t("till.nextCustomer")}</Button>
          )}
        </Verdict>
      )}
      {idle && <CodeForm input={codeInput} busy={action.busy} focused={step.name === "ready"} onCode={look} />}
      {idle && <Recent sales={till.sales.all()} busy={action.busy} onUndo={undo} onRetry={retry} />}
    </main>
  );
}
