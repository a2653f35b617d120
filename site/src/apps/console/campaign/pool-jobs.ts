// Importing, generating and withdrawing a pool's codes, each of which can take many requests.
import { Problem } from "../../../api/client.ts";
import { t } from "../../../ui/staff/language.ts";
import { count, refused } from "../../../ui/staff/words.ts";
import { api } from "../session.ts";

export interface LineProblem {
  readonly line: number;
  readonly message: string;
}

export interface CodeFile {
  readonly codes: readonly { line: number; code: string }[];
  readonly problems: readonly LineProblem[];
}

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
    return new Error(
      t(
        `No code was added: the budget can pay for only ${room} more. Raise it, withdraw some codes, or add fewer.`,
        `未添加任何券码：预算只够再添加 ${room} 个。请提高预算、撤回部分券码或减少数量。`,
      ),
    );
  }
  if (!(error instanceof Problem && error.transient)) return error;
  return new Error(
    error.members.reason === "importing"
      ? t("No code was added: an earlier import is still running.", "未添加任何券码：上一次导入仍在进行。")
      : t("No code was added: the server did not answer. Try again.", "未添加任何券码：服务器没有响应，请重试。"),
  );
}

interface Finished {
  readonly added: number;
  readonly pending: number;
  readonly in_pool: number;
  readonly in_use: number;
}

/** Has the server accept an import, and waits until it has added every code. */
async function finish(path: string, source: { parts: number } | { generate: number }, report: Report) {
  for (;;) {
    const state = await put<Finished>(path, source).catch((error) => {
      if (!(error instanceof Problem && error.transient)) throw nothingAdded(error);
      throw new Error(
        t(
          "The server did not answer. It adds all of the codes or none, and the stock above will show which. It is safe to try again here.",
          "服务器没有响应。券码要么全部添加，要么都不添加，结果以上方库存为准。可以在此放心重试。",
        ),
      );
    });
    if (state.pending === 0) return state;
    report({ label: t("Adding", "正在添加"), done: state.added, total: state.added + state.pending });
  }
}

function whySkipped(reason: string): string {
  const reasons: Record<string, string> = {
    in_use: t("Another prize or campaign has this code.", "此券码已被其他奖项或活动使用。"),
    duplicate: t("It repeats an earlier line.", "与前面的行重复。"),
    given: t("A shopper has won this code.", "此券码已被顾客领取。"),
    not_in_pool: t("This code is not in the pool.", "券码池中没有此券码。"),
  };
  return reasons[reason] ?? t("It cannot be a code.", "不是有效的券码。");
}

interface Skipping {
  readonly skipped: readonly { index: number; reason: string }[];
}

/** Sends a file's codes a batch at a time, and returns the lines that the server skipped, each with its reason. */
async function inBatches(
  { codes }: CodeFile,
  report: Report,
  send: (body: { codes: string[] }, number: number) => Promise<Skipping>,
) {
  const skipped: (LineProblem & { reason: string })[] = [];
  for (let done = 0; done < codes.length; done += batch) {
    report({ label: t("Sending", "正在发送"), done, total: codes.length });
    const part = codes.slice(done, done + batch);
    for (const { index, reason } of (await send({ codes: part.map(({ code }) => code) }, done / batch)).skipped) {
      skipped.push({ line: part[index]?.line ?? 0, message: whySkipped(reason), reason });
    }
  }
  return skipped;
}

const added = (n: number) => t(`Codes added: ${count(n)}.`, `已添加 ${count(n)} 个券码。`);
const withdrawn = (n: number) => t(`Codes withdrawn: ${count(n)}.`, `已撤回 ${count(n)} 个券码。`);

/** Adds all of a file's new codes, or none. */
export async function importCodes(pool: string, file: CodeFile, report: Report): Promise<Outcome> {
  const path = `${pool}/imports/${newImportId()}`;
  const skipped = await inBatches(file, report, (body, number) => put(`${path}/parts/${number}`, body)).catch((error) =>
    Promise.reject(nothingAdded(error)),
  );
  const done = await finish(path, { parts: Math.ceil(file.codes.length / batch) }, report);
  const refusedLines = skipped.filter(({ reason }) => reason !== "in_pool");
  const [known, taken] = [skipped.length - refusedLines.length + done.in_pool, done.in_use];
  const summary = [
    added(done.added),
    known > 0 && t(` Already in the pool: ${count(known)}.`, `${count(known)} 个此前已导入。`),
    taken > 0 && t(` Just taken by another prize: ${count(taken)}.`, `${count(taken)} 个刚被其他奖项导入。`),
  ];
  return { summary: summary.filter(Boolean).join(""), problems: [...file.problems, ...refusedLines] };
}

/** Adds all of the new codes, or none. A repeat with the same id adds no more. */
export async function generateCodes(pool: string, id: string, generate: number, report: Report): Promise<Outcome> {
  return { summary: added((await finish(`${pool}/imports/${id}`, { generate }, report)).added), problems: [] };
}

interface Withdrawal extends Skipping {
  readonly withdrawn: number;
  readonly more: boolean;
}

/** Withdraws the codes of a file, or with no file all codes, unless they have been won. */
export async function withdrawCodes(pool: string, file: CodeFile | undefined, report: Report): Promise<Outcome> {
  let total = 0;
  async function send(body: unknown): Promise<Withdrawal> {
    const reply = await api
      .request<Withdrawal>("POST", `${pool}/withdrawals`, { body, timeoutMs: 60_000 })
      .catch((error) => {
        if (!(error instanceof Problem && error.transient)) throw error;
        throw new Error(
          t(
            "The withdrawal was interrupted, and the stock above shows what is left. Repeat it to finish.",
            "撤回已中断，剩余数量以上方库存为准。请重新撤回以完成。",
          ),
        );
      });
    total += reply.body.withdrawn;
    return reply.body;
  }
  if (file) {
    const skipped = await inBatches(file, report, send);
    return { summary: withdrawn(total), problems: [...file.problems, ...skipped] };
  }
  while ((await send({ all: true })).more) report({ label: t("Withdrawing", "正在撤回"), done: total });
  return { summary: withdrawn(total), problems: [] };
}
