import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { parseAmount } from "../../ui/staff/amount.ts";
import { Field, Input } from "../../ui/staff/controls.tsx";
import { type Coupon, terms } from "../../ui/staff/coupon.ts";
import { askForAmount, money, offer } from "../../ui/staff/format.ts";
import { t } from "../../ui/staff/language.ts";
import { Button, Card, Form, Notice } from "../../ui/staff/ui.tsx";
import { Camera } from "./camera.tsx";
import type { Order } from "./checkout.ts";
import { useTapGuard } from "./hooks.ts";
import { isImplausible } from "./plausible.ts";
import { newOrder } from "./till.ts";

interface CodeProps {
  input: RefObject<HTMLInputElement | null>;
  busy: boolean;
  /** False while a verdict is on the screen, which a phone's keyboard would cover. */
  focused: boolean;
  onCode(code: string): void;
}

export function CodeForm({ input, busy, focused, onCode }: CodeProps) {
  const [scanning, setScanning] = useState(false);
  useLayoutEffect(() => {
    if (focused) input.current?.focus();
  }, [focused]);
  // A scanner is a keyboard: whatever it types belongs in this field, wherever the focus was left.
  useLayoutEffect(() => {
    function collect({ key, ctrlKey, metaKey }: KeyboardEvent) {
      if (/^\S$/.test(key) && !ctrlKey && !metaKey) input.current?.focus();
    }
    addEventListener("keydown", collect);
    return () => removeEventListener("keydown", collect);
  }, []);

  function submit(code: string) {
    setScanning(false);
    // The next scan must not be added to the end of this one.
    if (input.current) input.current.value = "";
    if (code.trim()) onCode(code.trim());
  }
  return (
    <Form kind="card" onSubmit={() => submit(input.current?.value ?? "")}>
      <Field label={t("common.couponCode")} hint={t("till.codeHint")}>
        {(control) => (
          <input
            {...control}
            ref={input}
            class="large code"
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            enterkeyhint="go"
          />
        )}
      </Field>
      <div class="actions">
        <Button onClick={() => setScanning(!scanning)}>{scanning ? t("till.stopCamera") : t("till.useCamera")}</Button>
        <button type="submit" aria-busy={busy}>
          {t("till.check")}
        </button>
      </div>
      {scanning && <Camera onCode={submit} />}
    </Form>
  );
}

interface AmountProps {
  coupon: Coupon;
  /** What was typed before this form appeared. Without it, a "125" begun during the lookup would be read as "5". */
  typedAhead: string;
  busy: boolean;
  onOrder(order: Order): void;
  onCancel(): void;
}

export function AmountForm({ coupon, typedAhead, busy, onOrder, onCancel }: AmountProps) {
  const input = useRef<HTMLInputElement>(null);
  const [receipt, setReceipt] = useState("");
  const [wrong, setWrong] = useState(false);
  const [unconfirmed, setUnconfirmed] = useState<number>();
  const guard = useTapGuard(unconfirmed);
  useLayoutEffect(() => {
    if (!input.current) return;
    input.current.focus();
    input.current.value = typedAhead;
  }, []);

  const send = (minor: number) => onOrder(newOrder(coupon, minor, receipt.trim()));
  function submit() {
    const text = input.current?.value ?? "";
    // A scanner that fires twice types the code here, and a shop's own code may be all digits.
    const minor = text === coupon.code ? undefined : parseAmount(text, coupon.currency_exponent);
    const implausible = !!minor && isImplausible(text, minor, coupon);
    setWrong(!minor);
    setUnconfirmed(implausible ? minor : undefined);
    if (minor && !implausible) send(minor);
    else input.current?.select();
  }
  return (
    <Card title={t("till.enterAmount")} aside={<span class="code">{coupon.code}</span>}>
      <p class="offer">{offer(coupon, coupon)}</p>
      <p class="soft">{terms(coupon)}</p>
      <Form onSubmit={submit}>
        <Field
          label={t("till.amountLabel", { currency: coupon.currency })}
          error={wrong ? askForAmount(coupon.currency_exponent) : undefined}
        >
          {(control) => (
            <input
              {...control}
              ref={input}
              class="large"
              inputMode="decimal"
              autocomplete="off"
              onInput={() => setUnconfirmed(undefined)}
            />
          )}
        </Field>
        {unconfirmed && (
          <Notice tone="warn">
            <p>
              <b>{t("till.confirmAmount", { amount: money(unconfirmed, coupon) })}</b> {t("till.barcodeHint")}
            </p>
            {/* This is not a submit button or a dialog, because a scanner's Enter would accept either. */}
            <div {...guard}>
              <Button disabled={busy} onClick={() => send(unconfirmed)}>
                {t("till.amountIsRight")}
              </Button>
            </div>
          </Notice>
        )}
        <Input label={t("till.receiptNumber")} value={receipt} onInput={setReceipt} />
        <div class="actions">
          <Button disabled={busy} onClick={onCancel}>
            {t("till.cancel")}
          </Button>
          <button type="submit" aria-busy={busy}>
            {t("till.redeem")}
          </button>
        </div>
      </Form>
    </Card>
  );
}
