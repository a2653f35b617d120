import { useRef, useState } from "preact/hooks";
import type { Schema } from "../../../api/types.ts";
import { Input } from "../../../ui/staff/controls.tsx";
import { count } from "../../../ui/staff/format.ts";
import { useAction } from "../../../ui/staff/hooks.ts";
import { Button, Failure, Form, Notice } from "../../../ui/staff/ui.tsx";
import { FileButton } from "../components/files.tsx";
import { useUnsaved } from "../route.ts";
import { campaignPath } from "../session.ts";
import { t } from "../words.ts";
import { Export } from "./export.tsx";
import {
  type CodeFile,
  generateCodes,
  importCodes,
  newImportId,
  type Outcome,
  type Report,
  readCodeFile,
  withdrawCodes,
} from "./pool-jobs.ts";
import { PoolResult } from "./pool-result.tsx";
import type { Sheet } from "./workbook-read.ts";

const fileTypes = ".csv,.tsv,.txt,.xlsx";

type Purpose = "import" | "withdraw";
type Task = Purpose | "generate";

/** Shows what was read, since a wrong file or column would otherwise be handed out to winners. */
function confirmFile({ codes }: CodeFile, purpose: Purpose): boolean {
  const total = count(codes.length);
  const sample = [...codes.slice(0, 3).map(({ code }) => code), ...(codes.length > 3 ? ["…"] : [])].join("\n");
  const question = purpose === "import" ? t("pool.importThem") : t("pool.confirmWithdraw");
  return confirm([t("pool.found", { count: total }), sample, question].join("\n\n"));
}

async function sheetsOf(file: File): Promise<Sheet[]> {
  const { readSheets } = await import("./workbook-read.ts");
  return readSheets(file).catch(() => {
    throw new Error(t("pool.unreadableWorkbook", { file: file.name }));
  });
}

export function Pool({ id, level: { tier }, onChange }: { id: string; level: Schema<"TierStock">; onChange(): void }) {
  const [column, setColumn] = useState("");
  const [wanted, setWanted] = useState("");
  const [task, setTask] = useState<Task>();
  const [progress, setProgress] = useState<Parameters<Report>[0]>();
  const [outcome, setOutcome] = useState<Outcome>();
  const [choice, setChoice] = useState<{ sheets: Sheet[]; purpose: Purpose }>();
  // The id changes only once its codes are known to be added, so that trying again cannot add them twice.
  const generation = useRef(newImportId());
  const action = useAction();
  const pool = `${campaignPath(id)}/pools/${tier}`;
  useUnsaved(action.busy);

  const run = (started: Task, job: () => Promise<Outcome | undefined>) =>
    action
      .run(async () => {
        setTask(started);
        for (const clear of [setProgress, setOutcome, setChoice]) clear(undefined);
        setOutcome(await job());
      })
      .then(onChange);

  async function applyText(content: Blob | string, purpose: Purpose) {
    const file = await readCodeFile(content, column.trim());
    if (file.codes.length === 0) {
      return { summary: t("pool.noUsableCode"), problems: file.problems };
    }
    if (!confirmFile(file, purpose)) return undefined;
    return (purpose === "import" ? importCodes : withdrawCodes)(pool, file, setProgress);
  }
  async function applyFile(file: File, purpose: Purpose) {
    if (!/\.xlsx$/i.test(file.name)) return applyText(file, purpose);
    const sheets = await sheetsOf(file);
    if (sheets.length < 2) return applyText(sheets[0]?.text ?? "\n", purpose);
    setChoice({ sheets, purpose });
    return undefined;
  }
  async function generate() {
    const done = await generateCodes(pool, `${generation.current}-${wanted}`, Number(wanted), setProgress);
    generation.current = newImportId();
    return done;
  }
  function withdrawAll() {
    const question = t("pool.confirmWithdrawAll", { tier });
    if (confirm(question)) run("withdraw", () => withdrawCodes(pool, undefined, setProgress));
  }
  const feedback = (
    <>
      {choice && (
        <Notice>
          <p>{t("pool.whichSheet")}</p>
          <div class="row">
            {choice.sheets.map(({ name, text }) => (
              <Button key={name} onClick={() => run(choice.purpose, () => applyText(text, choice.purpose))}>
                {name}
              </Button>
            ))}
          </div>
        </Notice>
      )}
      <Failure error={action.error} />
      {action.busy && progress && (
        <label>
          {progress.label} {count(progress.done)} {progress.total && `/ ${count(progress.total)}`}
          <progress {...(progress.total && { value: progress.done, max: progress.total })} />
        </label>
      )}
      {outcome && <PoolResult outcome={outcome} tier={tier} />}
    </>
  );
  return (
    <>
      <h3>{t("pool.importShopsCodes")}</h3>
      <p class="soft">{t("pool.importHint")}</p>
      <div class="inline">
        <Input
          label={t("pool.columnWithCodes")}
          placeholder={t("pool.headingOrNumber")}
          value={column}
          onInput={setColumn}
        />
        <FileButton
          accept={fileTypes}
          disabled={action.busy}
          onFiles={(file) => run("import", () => applyFile(file, "import"))}
        >
          {t("pool.importCodes")}
        </FileButton>
      </div>
      {task === "import" && feedback}
      <h3>{t("pool.generateTitle")}</h3>
      <Form kind="inline" onSubmit={() => run("generate", generate)}>
        <Input
          label={t("pool.howMany")}
          inputMode="numeric"
          pattern="[1-9]\d{0,5}"
          required
          value={wanted}
          onInput={setWanted}
        />
        <button type="submit" class="quiet" disabled={action.busy}>
          {t("pool.generate")}
        </button>
        <Export id={id} kind="codes" tier={tier}>
          {t("pool.exportCodes")}
        </Export>
      </Form>
      {task === "generate" && feedback}
      <h3>{t("pool.withdrawCodes")}</h3>
      <p class="soft">{t("pool.withdrawHint")}</p>
      <div class="inline">
        <FileButton
          accept={fileTypes}
          disabled={action.busy}
          onFiles={(file) => run("withdraw", () => applyFile(file, "withdraw"))}
        >
          {t("pool.withdrawFilesCodes")}
        </FileButton>
        <Button disabled={action.busy} onClick={withdrawAll}>
          {t("pool.withdrawAll")}
        </Button>
      </div>
      {task === "withdraw" && feedback}
    </>
  );
}
