import { useState } from "preact/hooks";
import { useAction } from "../../../ui/staff/hooks.ts";
import { t } from "../../../ui/staff/language.ts";
import { Form, Input, Notice } from "../../../ui/staff/ui.tsx";
import { count, refused } from "../../../ui/staff/words.ts";
import { Refusal } from "../editor/check.tsx";
import { tiersOf } from "../editor/tiers.ts";
import { fetchVersion } from "../editor/version.ts";
import { api, campaignPath } from "../session.ts";
import type { Level } from "./stock.tsx";

/** A tier's total stock, or null for no limit. */
type Total = number | null;

/** How often to try again when other fields of the campaign keep changing. */
const mostTries = 3;

/** Sets a tier's stock, provided that it is still `seen`. Returns the stock that the tier has in the end. */
async function setStock(id: string, tier: string, seen: Total, stock: number, tries = mostTries): Promise<Total> {
  const { file, etag = "" } = await fetchVersion(id);
  const stored = tiersOf(file).get(tier);
  if (!stored) throw new Error(t("This prize has been renamed or removed meanwhile.", "此奖项已被改名或移除。"));
  const total = stored.stock === undefined ? null : Number(stored.stock);
  if (total !== seen) return total;
  try {
    await api.request("PUT", `${campaignPath(id)}/stock/${tier}`, { body: { stock }, headers: { "If-Match": etag } });
    return stock;
  } catch (error) {
    if (!refused(error, "conflict") || tries === 1) throw error;
    return setStock(id, tier, seen, stock, tries - 1);
  }
}

function Outcome({ total, wanted }: { total: Total; wanted: number }) {
  if (total === wanted) return <Notice tone="good">{t("The stock is changed.", "库存已修改。")}</Notice>;
  const now = total === null ? t("unlimited", "不限") : count(total);
  return (
    <Notice tone="bad">
      {t(
        `Not changed: someone else has set this stock to ${now} meanwhile. To replace that, type your figure again.`,
        `未修改：其他人已将此库存改为 ${now}。如需覆盖，请重新输入。`,
      )}
    </Notice>
  );
}

export function Restock({ id, level, onChange }: { id: string; level: Level; onChange(): void }) {
  // `seen` is the stock that was on show when typing began, whatever a refresh has shown since.
  const [typed, setTyped] = useState<{ text: string; seen: Total }>();
  const [outcome, setOutcome] = useState<{ total: Total; wanted: number }>();
  const action = useAction();
  const seen = typed ? typed.seen : level.kind === "unlimited" ? null : level.stock;
  const text = typed?.text ?? "";
  async function save() {
    setOutcome(undefined);
    const wanted = Number(text.normalize("NFKC"));
    // The change may have been made even if its reply is lost.
    const total = await setStock(id, level.tier, seen, wanted).finally(onChange);
    // The field is emptied after a conflict too, so that a double click cannot replace the other person's figure.
    setTyped(undefined);
    setOutcome({ total, wanted });
  }
  return (
    <>
      <Form kind="inline" onSubmit={() => action.run(save)}>
        <Input
          label={t("New total, claimed ones included", "新的总库存（含已领取）")}
          inputMode="numeric"
          pattern="[0-9０-９]{1,9}"
          required
          value={text}
          onInput={(next) => {
            setTyped(next ? { text: next, seen } : undefined);
            setOutcome(undefined);
          }}
        />
        <button type="submit" aria-busy={action.busy}>
          {t("Set stock", "修改库存")}
        </button>
      </Form>
      <Refusal error={action.error} />
      {outcome && <Outcome {...outcome} />}
    </>
  );
}
