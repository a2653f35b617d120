import type { Schema } from "../../../api/types.ts";
import { Notice } from "../../../ui/staff/ui.tsx";
import { t } from "../words.ts";

/** A stored record that the server could not read. */
export type Damage = Schema<"Damage">;

const mostNamed = 10;

/** Says that something lacks damaged records, and names them. `children` is the sentence about what lacks them. */
export function DamageNotice({ damaged, children }: { damaged: readonly Damage[]; children: string }) {
  const all = [...new Set(damaged.map(({ record }) => record))];
  if (all.length === 0) {
    return null;
  }
  const names = all.slice(0, mostNamed).join(", ") + (all.length > mostNamed ? ", …" : "");
  return (
    <Notice tone="bad">
      <b>{children}</b> {t("damage.records", { count: all.length, names })}
    </Notice>
  );
}
