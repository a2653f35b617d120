// Importing, generating and withdrawing a pool's codes, each of which can take many requests.

import { Problem } from "../../../api/client.ts";
import type { Schema } from "../../../api/types.ts";
import { count } from "../../../ui/staff/format.ts";
import { phrase, sentences } from "../../../ui/staff/language.ts";
import { refused } from "../../../ui/staff/problems.ts";
import { api } from "../session.ts";
import { t } from "../words.ts";

type LineProblem = Schema<"LineProblem">;
export type CodeFile = Schema<"CodeFile">;

/** What a finished job did. */
export interface Outcome {
  readonly summary: string;
  readonly problems: readonly LineProblem[];
}

/** Is told how far a job has come. Without a total, its end is not known. */
export type Report = (progress: { readonly label: string; readonly done: number; readonly total?: number }) => void;

/** The most codes that one request takes. */
const batch = 1000;

export const newImportId = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

export async function readCodeFile(content: Blob | string, column: string): Promise<CodeFile> {
  // A Lambda function URL reads a text/* body as UTF-8, which would alter a file in UTF-16.
  const options = { body: content, headers: { "Content-Type": "application/octet-stream" }, timeoutMs: 300_000 };
  return (await api.request<CodeFile>("POST", `/admin/code-files?${new URLSearchParams({ column })}`, options)).body;
}

/** Makes a request that is safe to repeat, and repeats it twice if the server is busy or its reply is lost. */
async function put<T>(path: string, body: unknown): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return (await api.request<T>("PUT", path, { body, timeoutMs: 60_000 })).body;
    } catch (error) {
      if (!(error instanceof Problem && error.transient) || tries === 3) throw error;
      await new Promise((resolve) => setTimeout(resolve, 300 * tries));
    }
  }
}

/** Words the failure of an import that the server has not accepted. */
function nothingAdded(error: unknown): unknown {
  if (refused(error, "limit_reached")) {
    const room = count(Number(error.members.room));
    return new Error(t("pool.overBudget", { count: room }));
  }
  if (!(error instanceof Problem && error.transient)) return error;
  return new Error(error.members.reason === "importing" ? t("pool.importRunning") : t("pool.noAnswer"));
}

/** Asks the server to accept an import, and waits until it has added every code. */
async function finish(path: string, source: Schema<"Source">, report: Report) {
  for (;;) {
    const state = await put<Schema<"Progress">>(path, source).catch((error) => {
      if (!(error instanceof Problem && error.transient)) throw nothingAdded(error);
      throw new Error(t("pool.outcomeUnknown"));
    });
    if (state.pending === 0) return state;
    report({ label: t("pool.adding"), done: state.added, total: state.added + state.pending });
  }
}

const whySkipped = (reason: string) => phrase(`pool.skipped.${reason}`) ?? t("pool.skipped.invalid");

type Withdrawal = Schema<"Withdrawn">;

/** Sends a file's codes a batch at a time, and returns the lines that the server skipped, each with its reason. */
async function inBatches(
  { codes }: CodeFile,
  report: Report,
  send: (body: { codes: string[] }, number: number) => Promise<Schema<"StagedPart"> | Withdrawal>,
) {
  const skipped: (LineProblem & { reason: string })[] = [];
  for (let done = 0; done < codes.length; done += batch) {
    report({ label: t("pool.sending"), done, total: codes.length });
    const part = codes.slice(done, done + batch);
    for (const { index, reason } of (await send({ codes: part.map(({ code }) => code) }, done / batch)).skipped) {
      skipped.push({ line: part[index]?.line ?? 0, message: whySkipped(reason), reason });
    }
  }
  return skipped;
}

const added = (n: number) => t("pool.added", { count: n });
const withdrawn = (n: number) => t("pool.withdrawn", { count: n });

/** Adds all of a file's new codes, or none. */
export async function importCodes(pool: string, file: CodeFile, report: Report): Promise<Outcome> {
  const path = `${pool}/imports/${newImportId()}`;
  const skipped = await inBatches(file, report, (body, number) => put(`${path}/parts/${number}`, body)).catch((error) =>
    Promise.reject(nothingAdded(error)),
  );
  const done = await finish(path, { parts: Math.ceil(file.codes.length / batch) }, report);
  const refusedLines = skipped.filter(({ reason }) => reason !== "in_pool");
  const [known, taken] = [skipped.length - refusedLines.length + done.in_pool, done.in_use];
  const summary = sentences(
    added(done.added),
    known > 0 && t("pool.alreadyInPool", { count: known }),
    taken > 0 && t("pool.takenMeanwhile", { count: taken }),
  );
  return { summary, problems: [...file.problems, ...refusedLines] };
}

/** Adds all of the new codes, or none. A repeat with the same id adds no more. */
export async function generateCodes(pool: string, id: string, generate: number, report: Report): Promise<Outcome> {
  return { summary: added((await finish(`${pool}/imports/${id}`, { generate }, report)).added), problems: [] };
}

/** Withdraws the codes of a file, or with no file all codes, unless they have been won. */
export async function withdrawCodes(pool: string, file: CodeFile | undefined, report: Report): Promise<Outcome> {
  let total = 0;
  async function send(body: unknown): Promise<Withdrawal> {
    const reply = await api
      .request<Withdrawal>("POST", `${pool}/withdrawals`, { body, timeoutMs: 60_000 })
      .catch((error) => {
        if (!(error instanceof Problem && error.transient)) throw error;
        throw new Error(t("pool.withdrawalInterrupted"));
      });
    total += reply.body.withdrawn;
    return reply.body;
  }
  if (file) {
    const skipped = await inBatches(file, report, send);
    return { summary: withdrawn(total), problems: [...file.problems, ...skipped] };
  }
  while ((await send({ all: true })).more) report({ label: t("pool.withdrawing"), done: total });
  return { summary: withdrawn(total), problems: [] };
}
