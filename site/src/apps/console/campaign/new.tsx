import { useState } from "preact/hooks";
import { useAction, useLoad } from "../../../ui/staff/hooks.ts";
import { language, t } from "../../../ui/staff/language.ts";
import { Button } from "../../../ui/staff/ui.tsx";
import { type Checked, check, Refusal } from "../editor/check.tsx";
import { type Draft, read, readList, write } from "../editor/draft.ts";
import { Editor } from "../editor/editor.tsx";
import { levelPrefixes, tiersOf } from "../editor/tiers.ts";
import { Await, Badge, FileButton, PageHead } from "../parts.tsx";
import { go } from "../route.ts";
import { list } from "../session.ts";

function traits(template: Draft): string[] {
  const [first] = levelPrefixes(template);
  const levels = readList(template, "levels").length;
  return [
    read(template, `${first}game.kind`) === "threes" ? t("Threes", "小三传奇") : t("Link", "连连看"),
    read(template, `${first}reward.countdown`) ? t("Countdown", "倒计时折扣") : t("Tiers", "分档奖项"),
    levels > 1 && t(`${levels} levels`, `${levels} 关`),
    read(template, `${first}game.map`) && t("Shaped map", "造型地图"),
    template.lead && t("Collects contacts", "收集联系方式"),
    [...tiersOf(template).values()].some((tier) => tier.codes) && t("Own codes", "自有券码"),
  ].filter((trait): trait is string => typeof trait === "string");
}

const titleOf = (template: Draft) => String(read(template, `texts.${language()}.title`) ?? template.title);

/**
 * The templates are also the demos: they are listed in the gallery, and their headlines would hide a new title.
 * Only the wording that the marketer has read on the template's card is kept.
 */
function draftFrom(template: Draft): Draft {
  const titled = write(template, "title", titleOf(template));
  const tagline = `texts.${language()}.tagline`;
  return write(write(write(titled, "listed", undefined), "texts", undefined), tagline, read(template, tagline));
}

/** A board in the template's colour: its map if it has one, else a plain grid. */
function Sketch({ template }: { template: Draft }) {
  const at = `${levelPrefixes(template)[0]}game`;
  const map = readList(template, `${at}.map`).map(String);
  const plain = read(template, `${at}.kind`) === "threes" ? Array(4).fill("????") : Array(5).fill("???????");
  const rows: string[] = map.length > 0 ? map : plain;
  const cells = (sign: RegExp) =>
    rows
      .flatMap((row, y) => [...row].map((cell, x) => (sign.test(cell) ? `M${x + 0.2} ${y + 0.2}h.6v.6h-.6z` : "")))
      .join("");
  const background = String(read(template, "brand.color") ?? "var(--brand)");
  return (
    <svg class="sketch" style={{ background }} viewBox={`0 0 ${rows[0]?.length} ${rows.length}`} aria-hidden="true">
      <g stroke-width="0.25" stroke-linejoin="round">
        <path d={cells(/[^.#]/)} fill="#fff" stroke="#fff" />
        <path d={cells(/#/)} fill="#000" stroke="#000" opacity="0.35" />
      </g>
    </svg>
  );
}

function Template({ template, onUse }: { template: Draft; onUse(): void }) {
  const title = titleOf(template);
  const use = t("Use this template", "使用此模板");
  return (
    <div class="card" data-template={String(template.id)}>
      <Sketch template={template} />
      <h2>{title}</h2>
      <p class="soft">{String(read(template, `texts.${language()}.tagline`) ?? "")}</p>
      <div class="row">
        {traits(template).map((trait) => (
          <Badge key={trait}>{trait}</Badge>
        ))}
      </div>
      <Button label={`${use}: ${title}`} onClick={onUse}>
        {use}
      </Button>
    </div>
  );
}

export function NewCampaign() {
  const templates = useLoad(() => list<Draft>("/admin/templates"), []);
  const [start, setStart] = useState<Draft>();
  const [imported, setImported] = useState<Checked>();
  const importing = useAction();

  async function importFile(file: File) {
    const checked = await check(file, true);
    setImported(checked);
    setStart(checked.campaign);
  }
  return (
    <>
      <PageHead key={!start} title={t("New campaign", "新建活动")}>
        {!start && (
          <FileButton accept=".yaml,.yml,.json" onFiles={(file) => importing.run(() => importFile(file))}>
            {t("Import file", "导入文件")}
          </FileButton>
        )}
      </PageHead>
      {start ? (
        <Editor from={{ file: start }} imported={imported} onSaved={(id) => go(`/campaigns/${id}/stock`)} />
      ) : (
        <>
          <Refusal error={importing.error} lines />
          <Await data={templates}>
            {({ items }) => (
              <div class="tiles">
                {items.map((template) => (
                  <Template key={template.id} template={template} onUse={() => setStart(draftFrom(template))} />
                ))}
              </div>
            )}
          </Await>
        </>
      )}
    </>
  );
}
