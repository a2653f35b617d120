import { t } from "../../../ui/staff/language.ts";
import { Failure, Notice } from "../../../ui/staff/ui.tsx";
import { money } from "../../../ui/staff/words.ts";
import { api } from "../session.ts";
import type { Draft } from "./draft.ts";
import { type Issue, issuesOf, wording } from "./issues.ts";

export interface Checked {
  readonly campaign: Draft;
  readonly worst_case_minor: number | null;
  readonly currency_exponent: number;
  readonly warnings: readonly Issue[];
  /** Why it could not replace the stored campaign, such as a budget that is already spent. */
  readonly refusal?: readonly Issue[];
}

/** The server's reading of a draft, or of a YAML or JSON file. With `alone`, a stored campaign of the same id is ignored. */
export const check = (campaign: Draft | File, alone = false): Promise<Checked> =>
  api.post<Checked>(alone ? "/admin/checks?alone=true" : "/admin/checks", campaign);

export const unitOf = ({ campaign, currency_exponent }: Checked) => ({
  currency: String(campaign.currency),
  currency_exponent,
});

export function worstCase(checked: Checked): string {
  const worst = checked.worst_case_minor;
  return worst === null ? t("No limit", "没有上限") : money(worst, unitOf(checked));
}

/** Why a campaign was refused, where there is no form to show it in. `lines` adds the lines of its file. */
export function Refusal({ error, lines = false }: { error: unknown; lines?: boolean }) {
  const issues = issuesOf(error);
  if (issues.length === 0) return <Failure error={error} />;
  const names: Record<string, string> = { "": t("The file", "文件"), budget: t("The budget", "预算") };
  return (
    <Notice tone="bad">
      <ul>
        {issues.map((issue) => (
          <li key={issue.path}>
            {lines && issue.line ? t(`Line ${issue.line}: `, `第 ${issue.line} 行：`) : ""}
            {names[issue.path] ?? issue.path} {wording(issue)}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
