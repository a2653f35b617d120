import { useRef, useState } from "preact/hooks";
import { useAction } from "../../../ui/staff/hooks.ts";
import { t } from "../../../ui/staff/language.ts";
import { Button, Card, Failure, Form, Input, Notice } from "../../../ui/staff/ui.tsx";
import { count } from "../../../ui/staff/words.ts";
import { type Draft, read } from "../editor/draft.ts";
import { FileButton, Table } from "../parts.tsx";
import { useUnsaved } from "../route.ts";
import { campaignPath } from "../session.ts";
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
import type { Level } from "./stock.tsx";
import type { Sheet } from "./workbook-read.ts";

const shownProblems = 200;
const fileTypes = ".csv,.tsv,.txt,.xlsx";

type Purpose = "import" | "withdraw";
type Task = Purpose | "generate";

/** Shows what was read, since a wrong file or column would otherwise be handed out to winners. */
function confirmFile({ codes }: CodeFile, purpose: Purpose): boolean {
  const total = count(codes.length);
  const sample = [...codes.slice(0, 3).map(({ code }) => code), ...(codes.length > 3 ? ["…"] : [])].join("\n");
  const question =
    purpose === "import"
      ? t("Import them?", "确定导入吗？")
      : t("Withdraw those that nobody has won?", "确定撤回其中未被领取的券码吗？");
  return confirm([t(`Codes found: ${total}.`, `找到 ${total} 个券码：`), sample, question].join("\n\n"));
}

async function sheetsOf(file: File): Promise<Sheet[]> {
  const { readSheets } = await import("./workbook-read.ts");
  return readSheets(file).catch(() => {
    throw new Error(
      t(
        `${file.name} cannot be read as a workbook. In Excel, save it as .xlsx without a password.`,
        `无法读取工作簿 ${file.name}。请在 Excel 中另存为不带密码的 .xlsx 文件。`,
      ),
    );
  });
}

function Result({ outcome: { summary, problems }, tier }: { outcome: Outcome; tier: string }) {
  const skipped = problems.length;
  return (
    <>
      <Notice tone={skipped > 0 ? "warn" : "good"}>
        {summary}
        {skipped > 0 && t(` Lines skipped: ${count(skipped)}.`, `跳过 ${count(skipped)} 行。`)}
        {skipped > shownProblems && t(` The first ${shownProblems} are listed.`, `下面列出前 ${shownProblems} 行。`)}
      </Notice>
      {skipped > 0 && (
        <Table
          label={t(`Lines skipped for ${tier}`, `${tier} 跳过的行`)}
          rows={[...problems].sort((a, b) => a.line - b.line).slice(0, shownProblems)}
          columns={[
            [t("Line", "行号"), ({ line }) => line],
            [t("Why", "原因"), ({ message }) => message],
          ]}
        />
      )}
    </>
  );
}

export function Pool({ id, level: { tier }, onChange }: { id: string; level: Level; onChange(): void }) {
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
      return { summary: t("The file has no usable code.", "文件中没有可用的券码。"), problems: file.problems };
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
    const question = t(
      `Withdraw every code of ${tier} that nobody has won? The prize is then sold out until you add more.`,
      `确定撤回 ${tier} 所有未被领取的券码吗？补充券码之前，该奖项将显示为已领完。`,
    );
    if (confirm(question)) run("withdraw", () => withdrawCodes(pool, undefined, setProgress));
  }
  const feedback = (
    <>
      {choice && (
        <Notice>
          <p>{t("Which sheet has the codes?", "券码在哪个工作表？")}</p>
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
      {outcome && <Result outcome={outcome} tier={tier} />}
    </>
  );
  return (
    <>
      <h3>{t("Import the shop's codes", "导入商家券码")}</h3>
      <p class="soft">
        {t(
          "An Excel workbook (.xlsx), a CSV file or a plain list, up to 4 MB. All of its new codes are added, or none, and no code is added twice.",
          "Excel 工作簿（.xlsx）、CSV 文件或每行一个的列表，最大 4 MB。新券码要么全部添加，要么都不添加，且不会重复添加。",
        )}
      </p>
      <div class="inline">
        <Input
          label={t("Column with the codes (optional)", "券码所在的列（选填）")}
          placeholder={t("Heading or number", "列名或序号")}
          value={column}
          onInput={setColumn}
        />
        <FileButton
          accept={fileTypes}
          disabled={action.busy}
          onFiles={(file) => run("import", () => applyFile(file, "import"))}
        >
          {t("Import codes", "导入券码")}
        </FileButton>
      </div>
      {task === "import" && feedback}
      <h3>{t("Or make codes for the shop to load", "或生成券码，再导入商店")}</h3>
      <Form kind="inline" onSubmit={() => run("generate", generate)}>
        <Input
          label={t("How many", "数量")}
          inputMode="numeric"
          pattern="[1-9]\d{0,5}"
          required
          value={wanted}
          onInput={setWanted}
        />
        <button type="submit" class="quiet" disabled={action.busy}>
          {t("Generate", "生成")}
        </button>
        <Export id={id} kind="codes" tier={tier}>
          {t("Export codes", "导出券码")}
        </Export>
      </Form>
      {task === "generate" && feedback}
      <h3>{t("Withdraw codes", "撤回券码")}</h3>
      <p class="soft">
        {t(
          "This frees their share of the budget. Codes that shoppers have won stay valid.",
          "撤回后会释放相应的预算。顾客已领取的券码仍然有效。",
        )}
      </p>
      <div class="inline">
        <FileButton
          accept={fileTypes}
          disabled={action.busy}
          onFiles={(file) => run("withdraw", () => applyFile(file, "withdraw"))}
        >
          {t("Withdraw a file's codes", "撤回文件中的券码")}
        </FileButton>
        <Button disabled={action.busy} onClick={withdrawAll}>
          {t("Withdraw all", "全部撤回")}
        </Button>
      </div>
      {task === "withdraw" && feedback}
    </>
  );
}

/** A hosted checkout never asks Playoff, so each of the campaign's terms has to be set there as well. */
export function HostedCheckout({ campaign }: { campaign: Draft }) {
  const { currency } = campaign;
  const [least, most, span, until] = ["min_order", "max_discount", "valid_for", "valid_until"].map((term) =>
    read(campaign, `coupon.${term}`),
  );
  const terms = [
    t("The discount itself, and one use for each code.", "优惠力度，以及每个券码只能使用一次。"),
    least && t(`The minimum order of ${least} ${currency}.`, `最低消费 ${least} ${currency}。`),
    most &&
      t(
        `The largest discount of ${most} ${currency}. If the shop cannot cap a percentage, give amounts off, or the budget will not hold.`,
        `单券最高优惠 ${most} ${currency}。如果商店不能为折扣封顶，请改用立减金额，否则预算无法保证。`,
      ),
    until && t(`The end date, ${until}.`, `截止日期 ${until}。`),
    span &&
      t(
        `Expiry ${span} after the claim. The shop does not know when that was, so give its codes an end date.`,
        `领取后 ${span} 过期。商店不知道领取时间，请为券码设置截止日期。`,
      ),
    campaign.require_customer && t("That only the winner may use the code.", "仅限获奖顾客本人使用。"),
  ].filter(Boolean);
  return (
    <Card title={t("What a hosted checkout will not enforce", "托管结账不会执行的规则")}>
      <p>
        {t(
          "A checkout such as Shopify's never asks Playoff about a code. Set these in the shop too:",
          "Shopify 等平台结账时不会向 Playoff 查询券码，请在商店中同样设置：",
        )}
      </p>
      <ul>
        {terms.map((term) => (
          <li key={term}>{term}</li>
        ))}
      </ul>
      <p class="soft">
        {t(
          "Voiding a coupon here does not disable its code there, and its use there is not counted here.",
          "在这里作废优惠券不会停用商店中的券码，在商店中的使用也不会计入这里的核销数。",
        )}
      </p>
    </Card>
  );
}
