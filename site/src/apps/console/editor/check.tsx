import type { Schema } from "../../../api/types.ts";
import { money } from "../../../ui/staff/format.ts";
import { Failure, Notice } from "../../../ui/staff/ui.tsx";
import { api } from "../session.ts";
import { t } from "../words.ts";
import type { Draft } from "./draft.ts";
import { type Issue, issuesOf, wording } from "./issues.ts";

export type Checked = Omit<Schema<"CheckedCampaign">, "campaign"> & { readonly campaign: Draft };

/** The server's reading of a draft, or of a YAML or JSON file. With `alone`, a stored campaign of the same id is ignored. */
export const check = (campaign: Draft | File, alone = false): Promise<Checked> =>
  api.post<Checked>(alone ? "/admin/checks?alone=true" : "/admin/checks", campaign);

export const unitOf = ({ campaign, currency_exponent }: Checked) => ({
  currency: String(campaign.currency),
  currency_exponent,
});

export function worstCase(checked: Checked): string {
  const worst = checked.worst_case_minor;
  return worst === null ? t("editor.noLimit") : money(worst, unitOf(checked));
}

/** Why a campaign was refused, where there is no form to show it in. `lines` adds the lines of its file. */
export function Refusal({ error, lines = false }: { error: unknown; lines?: boolean }) {
  const issues = issuesOf(error);
  if (issues.length === 0) return <Failure error={error} />;
  const names: Record<string, string> = { "": t("editor.file"), budget: t("editor.budget") };
  function describe(issue: Issue): string {
    const text = `${names[issue.path] ?? issue.path} ${wording(issue)}`;
    return lines && issue.line ? t("editor.issueOnLine", { line: String(issue.line), issue: text }) : text;
  }
  return (
    <Notice tone="bad">
      <ul>
        {issues.map((issue) => (
          <li key={issue.path}>{describe(issue)}</li>
        ))}
      </ul>
    </Notice>
  );
}
