import { phrase, sentences } from "../../../ui/staff/language.ts";
import { Notice } from "../../../ui/staff/ui.tsx";
import { Table } from "../components/table.tsx";
import { t } from "../words.ts";
import type { Outcome } from "./pool-jobs.ts";

const shownProblems = 200;

/** What an import or a withdrawal did, with the lines that it skipped. */
export function PoolResult({ outcome: { summary, problems }, tier }: { outcome: Outcome; tier: string }) {
  const skipped = problems.length;
  return (
    <>
      <Notice tone={skipped > 0 ? "warn" : "good"}>
        {sentences(
          summary,
          skipped > 0 && t("pool.linesSkipped", { count: skipped }),
          skipped > shownProblems && t("pool.firstListed", { count: shownProblems }),
        )}
      </Notice>
      {skipped > 0 && (
        <Table
          label={t("pool.skippedTable", { tier })}
          rows={[...problems].sort((a, b) => a.line - b.line).slice(0, shownProblems)}
          columns={[
            [t("pool.line"), ({ line }) => line],
            [t("pool.why"), ({ cause, values, message }) => phrase(`server.cause.${cause}`, values) ?? message],
          ]}
        />
      )}
    </>
  );
}
