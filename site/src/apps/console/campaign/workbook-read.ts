// Reads .xlsx files. The console loads this module only when it is given one.
import readWorkbook from "read-excel-file/browser";
import { applyFormats } from "./workbook-formats.ts";

export interface Sheet {
  readonly name: string;
  /** A table with tabs, whose line numbers are the sheet's row numbers. */
  readonly text: string;
}

function cellText(value: unknown): string {
  if (value instanceof Date) return value.toISOString().slice(0, 10);
  const text = String(value ?? "")
    .trim()
    .replace(/\s*[\r\n]\s*/g, "; ");
  return /["\t]/.test(text) ? `"${text.replace(/"/g, '""')}"` : text;
}

/** The sheets that have anything on them. */
export async function readSheets(file: File): Promise<Sheet[]> {
  return (await readWorkbook(await applyFormats(file), { parseNumber: (text) => text }))
    .map(({ sheet, data }) => ({ name: sheet, text: data.map((row) => row.map(cellText).join("\t")).join("\n") }))
    .filter(({ text }) => text.trim());
}
