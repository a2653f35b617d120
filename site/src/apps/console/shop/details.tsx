// What an entry of the audit trail changed, as functions/internal/admin/trail records it.

import type { Schema } from "../../../api/types.ts";
import { named } from "../../../ui/staff/language.ts";
import { t } from "../words.ts";

/** Sections of the campaign file that only group other fields, and so go unnamed. */
const groups = ["reward", "limits", "texts"];

/** `levels[1].reward.tiers[gold].stock` is "Level 2 · Prize gold · Stock". */
function nameOf(field: string): string {
  const steps = field.split(".").map((step) => {
    const [, list, key = ""] = /^(\w+)\[(.+)\]$/.exec(step) ?? [];
    if (list === "levels") return t("common.level", { level: Number(key) + 1 });
    return list === "tiers"
      ? t("common.prizeNamed", { prize: key })
      : !groups.includes(step) && named("audit.field", step);
  });
  return steps.filter(Boolean).join(" · ");
}

function formatValue(value: string | undefined): string {
  if (value === "true") return t("audit.yes");
  if (value === "false") return t("audit.no");
  // A picture is named by a hash, of which the start is enough to tell two apart.
  return value?.replace(/\b([0-9a-f]{8})[0-9a-f]{56}\b/g, "$1…") ?? t("audit.notSet");
}

export function Details({ details }: Pick<Schema<"Change">, "details">) {
  if (!details?.length) return null;
  return (
    <ul class="details">
      {details.map(({ field, from, to }) => (
        <li key={field}>
          <span class="soft">{t("audit.label", { field: nameOf(field) })}</span>
          {from === undefined ? formatValue(to) : `${formatValue(from)} → ${formatValue(to)}`}
        </li>
      ))}
    </ul>
  );
}
