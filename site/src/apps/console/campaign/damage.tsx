import { t } from "../../../ui/staff/language.ts";
import { Notice } from "../../../ui/staff/ui.tsx";

/** A stored record that the server could not read. */
export interface Damage {
  readonly record: string;
}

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
      <b>{children}</b>{" "}
      {t(
        `Damaged records (${all.length}): ${names}. Ask whoever runs Playoff to audit it.`,
        `损坏的记录（${all.length} 条）：${names}。请联系 Playoff 的管理员进行核查。`,
      )}
    </Notice>
  );
}
