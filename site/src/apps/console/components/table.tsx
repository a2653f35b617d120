import type { ComponentChildren } from "preact";
import type { Pages } from "../../../ui/staff/hooks.ts";
import { Button } from "../../../ui/staff/ui.tsx";
import { t } from "../words.ts";
import { Await } from "./page.tsx";

export type Column<T> = readonly [heading: string, cell: (row: T) => ComponentChildren];

interface TableProps<T> {
  label: string;
  columns: readonly Column<T>[];
  empty?: string;
}

export function Table<T>({ label, columns, rows, empty }: TableProps<T> & { rows: readonly T[] }) {
  if (rows.length === 0) return <p class="empty">{empty ?? t("common.nothingYet")}</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard.
    <section class="scroll" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map(([heading]) => (
              <th key={heading} scope="col">
                {heading || <span class="unseen">{t("common.actions")}</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {columns.map(([heading, cell]) => (
                <td key={heading}>{cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function PagedTable<T>({ pages, ...table }: TableProps<T> & { pages: Pages<T> }) {
  return (
    <>
      <Await data={pages}>{(rows) => <Table {...table} rows={rows} />}</Await>
      {pages.more && <Button onClick={pages.more}>{t("common.showMore")}</Button>}
    </>
  );
}
