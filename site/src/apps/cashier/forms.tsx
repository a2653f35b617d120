import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { parseAmount } from "../../ui/staff/amount.ts";
import { type Coupon, terms } from "../../ui/staff/coupon.ts";
import { t } from "../../ui/staff/language.ts";
import { Button, Card, Field, Form, Input, Notice } from "../../ui/staff/ui.tsx";
import { askForAmount, money, offer } from "../../ui/staff/words.ts";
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
  const [filming, setFilming] = useState(false);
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
    setFilming(false);
    // The next scan must not be added to the end of this one.
    if (input.current) input.current.value = "";
    if (code.trim()) onCode(code.trim());
  }
  return (
    <Form kind="card" onSubmit={() => submit(input.current?.value ?? "")}>
      <Field label={t("Coupon code", "券码")} hint={t("Type it, or use a scanner.", "手动输入，或使用扫码枪。")}>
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
        <Button onClick={() => setFilming(!filming)}>
          {filming ? t("Stop the camera", "关闭摄像头") : t("Use the camera", "摄像头扫码")}
        </Button>
        <button type="submit" aria-busy={busy}>
          {t("Check", "查验")}
        </button>
      </div>
      {filming && <Camera onCode={submit} />}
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
  const [doubted, setDoubted] = useState<number>();
  const guard = useTapGuard(doubted);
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
    const doubt = !!minor && isImplausible(text, minor, coupon);
    setWrong(!minor);
    setDoubted(doubt ? minor : undefined);
    if (minor && !doubt) send(minor);
    else input.current?.select();
  }
  const large = doubted && money(doubted, coupon);
  return (
    <Card title={t("Enter the amount to redeem", "输入金额以核销")} aside={<span class="code">{coupon.code}</span>}>
      <p class="offer">{offer(coupon, coupon)}</p>
      <p class="soft">{terms(coupon)}</p>
      <Form onSubmit={submit}>
        <Field
          label={t(`Order amount before discount (${coupon.currency})`, `优惠前金额（${coupon.currency}）`)}
          error={wrong ? askForAmount(coupon.currency_exponent) : undefined}
        >
          {(control) => (
            <input
              {...control}
              ref={input}
              class="large"
              inputMode="decimal"
              autocomplete="off"
              onInput={() => setDoubted(undefined)}
            />
          )}
        </Field>
        {doubted && (
          <Notice tone="warn">
            <p>
              <b>{t(`Is the order really ${large}?`, `订单金额确实是 ${large} 吗？`)}</b>{" "}
              {t("If a barcode was scanned by mistake, type the amount.", "如果误扫了条形码，请重新输入金额。")}
            </p>
            {/* This is not a submit button or a dialog, because a scanner's Enter would accept either. */}
            <div {...guard}>
              <Button disabled={busy} onClick={() => send(doubted)}>
                {t("Yes, the amount is right", "金额无误，继续")}
              </Button>
            </div>
          </Notice>
        )}
        <Input label={t("Receipt number (optional)", "小票号（选填）")} value={receipt} onInput={setReceipt} />
        <div class="actions">
          <Button disabled={busy} onClick={onCancel}>
            {t("Cancel", "取消")}
          </Button>
          <button type="submit" aria-busy={busy}>
            {t("Redeem", "核销")}
          </button>
        </div>
      </Form>
    </Card>
  );
}
