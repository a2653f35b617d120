import { useState } from "preact/hooks";
import { Rehearsal } from "../campaign/rehearsal.tsx";
import { useAction, useLoad } from "../kit/hooks.ts";
import { t } from "../kit/language.ts";
import { Button, Failure, Notice } from "../kit/ui.tsx";
import { refused } from "../kit/words.ts";
import { download, FileButton } from "../parts.tsx";
import { useUnsaved } from "../route.ts";
import { api, campaignPath } from "../session.ts";
import { type Checked, check, Refusal, worstCase } from "./check.tsx";
import { changes, type Draft, merge, same, write } from "./draft.ts";
import { EditingContext, useEditing } from "./fields.tsx";
import { CampaignForm } from "./form.tsx";
import { type Issue, issuesOf, wording } from "./issues.ts";
import { Preview } from "./preview.tsx";
import { fetchVersion, storeVersion, type Version } from "./version.ts";

function useNames(): (path: string) => string {
  const { labels } = useEditing();
  return (path) => {
    const [label, tier] = [labels.get(path), labels.get(/^.*\](?=\.)/.exec(path)?.[0] ?? "")];
    return label ? [tier, label].filter(Boolean).join(" · ") : path;
  };
}

function IssueList() {
  const name = useNames();
  const { issues } = useEditing();
  if (issues.length === 0) return null;
  return (
    <Notice tone="bad">
      <ul>
        {issues.map((issue) => (
          <li key={issue.path}>
            <b>{name(issue.path)}</b> {wording(issue)}
          </li>
        ))}
      </ul>
    </Notice>
  );
}

function Conflict({ base, theirs, onSettle }: { base: Draft; theirs: Draft; onSettle(draft: Draft): void }) {
  const name = useNames();
  const { draft } = useEditing();
  const changed = changes(base, theirs, [draft]);
  const both = changes(base, draft, [theirs]).filter((path) => changed.includes(path));
  const listed = (paths: string[]) => paths.map(name).join(t(", ", "、"));
  return (
    <Notice tone="warn">
      <p>
        <b>{t("Not saved: the campaign was changed while you were editing.", "未保存：你编辑期间，活动已被修改。")}</b>{" "}
        {changed.length > 0 && t(`Changed: ${listed(changed)}. `, `被修改的内容：${listed(changed)}。`)}
        {both.length > 0 &&
          t(`You changed ${listed(both)} too; combining keeps yours.`, `你也修改了${listed(both)}，合并时以你的为准。`)}
      </p>
      <div class="row">
        <Button onClick={() => onSettle(merge(base, draft, theirs))}>
          {t("Combine with my edits", "与我的修改合并")}
        </Button>
        <Button onClick={() => onSettle(theirs)}>{t("Drop my edits", "放弃我的修改")}</Button>
      </div>
    </Notice>
  );
}

const cost = (checked: Checked) => t(`Worst-case cost: ${worstCase(checked)}`, `最高可能成本：${worstCase(checked)}`);

/** Shortcuts down a long form. They are buttons, since the address after the # belongs to the views. */
function Jumps() {
  const names = [
    t("Coupon terms", "优惠券规则"),
    t("Limits", "参与限制"),
    t("Branding", "品牌"),
    t("Texts", "文案"),
    t("Shoppers and embedding", "顾客与嵌入"),
    t("Live preview", "实时预览"),
  ];
  const jump = (name: string) =>
    [...document.querySelectorAll("h2")]
      .find((heading) => heading.textContent === name)
      ?.closest("section")
      ?.scrollIntoView();
  return (
    <div class="row jumps">
      {names.map((name) => (
        <Button key={name} kind="quiet small" onClick={() => jump(name)}>
          {name}
        </Button>
      ))}
    </div>
  );
}

const idTaken = (): Issue => ({
  path: "id",
  code: "taken",
  message: t("is taken by another campaign", "已被另一个活动使用"),
});

export function Editor({ from, onSaved }: { from: Version; onSaved(id: string): void }) {
  const [base, setBase] = useState(from);
  const [draft, setDraft] = useState(from.file);
  const [theirs, setTheirs] = useState<Version>();
  // Some faults, such as a budget that is already spent, show only on saving. They belong to that one draft.
  const [attempt, setAttempt] = useState<{ draft: Draft; issues: readonly Issue[] }>();
  const [saving, filing] = [useAction(), useAction()];
  const checked = useLoad(() => check(draft), [draft], 300);
  const fresh = base.etag === undefined;
  const dirty = !same(base.file, draft);
  useUnsaved(dirty);

  async function save() {
    try {
      const id = String((await check(draft)).campaign.id);
      const saved = await storeVersion(id, draft, base);
      setBase(saved);
      setDraft((now) => merge(draft, now, saved.file));
      onSaved(id);
    } catch (error) {
      if (issuesOf(error).length > 0) setAttempt({ draft, issues: issuesOf(error) });
      else if (!refused(error, "conflict") || error.status !== 412) throw error;
      else if (fresh) setAttempt({ draft, issues: [idTaken()] });
      else setTheirs(await fetchVersion(String(base.file.id)));
    }
  }

  function settle(version: Version, next: Draft) {
    setBase(version);
    setDraft(next);
    setTheirs(undefined);
  }

  async function importFile(file: File) {
    const { campaign } = await check(file);
    // A file must not move the campaign to another address, nor quietly open or pause it.
    setDraft(fresh ? campaign : write({ ...campaign, id: base.file.id }, "paused", base.file.paused));
  }

  async function exportFile() {
    const id = String(base.file.id);
    download(`${id}.yaml`, [await api.get<string>(`${campaignPath(id)}/file`)], "application/yaml");
  }

  const issues = attempt?.draft === draft ? attempt.issues : issuesOf(checked.error);
  const valid = checked.error ? undefined : checked.value;
  return (
    <EditingContext.Provider
      value={{ draft, issues, labels: new Map([["paused", t("Pause", "暂停状态")]]), edit: setDraft }}
    >
      <div class="editor">
        <div>
          <Jumps />
          <CampaignForm fresh={fresh} />
          {fresh && checked.value && <Rehearsal checked={checked.value} />}
          <div class="savebar">
            <IssueList />
            <Failure error={saving.error ?? (issues.length === 0 && checked.error)} />
            <Refusal error={filing.error} lines />
            {theirs && <Conflict base={base.file} theirs={theirs.file} onSettle={(next) => settle(theirs, next)} />}
            <div class="card-head">
              <span class="soft" role="status">
                {[
                  valid && cost(valid),
                  !fresh && (dirty ? t("Unsaved changes", "有未保存的修改") : t("Saved", "已保存")),
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
              <div class="row">
                <FileButton accept=".yaml,.yml,.json" onFiles={(file) => filing.run(() => importFile(file))}>
                  {t("Import file", "导入文件")}
                </FileButton>
                {!fresh && (
                  <Button disabled={dirty} onClick={() => filing.run(exportFile)}>
                    {t("Export file", "导出文件")}
                  </Button>
                )}
                <button
                  type="button"
                  aria-busy={saving.busy}
                  disabled={!fresh && !dirty}
                  onClick={() => saving.run(save)}
                >
                  {fresh ? t("Create campaign", "创建活动") : t("Save", "保存")}
                </button>
              </div>
            </div>
          </div>
        </div>
        <Preview campaign={checked.value?.campaign} stale={!!checked.error} />
      </div>
    </EditingContext.Provider>
  );
}
