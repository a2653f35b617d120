import { useRef, useState } from "preact/hooks";
import { qrAddress } from "../../../ui/qr.ts";
import { useAction } from "../../../ui/staff/hooks.ts";
import { Button, Failure } from "../../../ui/staff/ui.tsx";
import { t } from "../words.ts";

export function Copyable({ text, name }: { text: string; name: string }) {
  const [copied, setCopied] = useState("");
  const action = useAction();
  const source = useRef<HTMLElement>(null);
  async function copy() {
    if (source.current) getSelection()?.selectAllChildren(source.current);
    if (!isSecureContext) throw new Error(t("common.copyByHand"));
    await navigator.clipboard.writeText(text);
    setCopied(text);
  }
  const label = copied === text ? t("common.copied") : t("common.copy");
  return (
    <>
      <div class="copyable">
        <code ref={source}>{text}</code>
        <Button kind="quiet small" label={`${label}: ${name}`} onClick={() => action.run(copy)}>
          {label}
        </Button>
      </div>
      <Failure error={action.error} />
    </>
  );
}

export const Qr = ({ text, alt }: { text: string; alt: string }) => <img class="qr" src={qrAddress(text)} alt={alt} />;
