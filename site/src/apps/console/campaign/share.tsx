import { useState } from "preact/hooks";
import { qrSvg } from "../../../ui/qr.ts";
import { Input, Select } from "../../../ui/staff/controls.tsx";
import { Button, Card, Notice } from "../../../ui/staff/ui.tsx";
import { Copyable, Qr } from "../components/copyable.tsx";
import { download } from "../components/files.tsx";
import { Await } from "../components/page.tsx";
import { readList } from "../editor/draft.ts";
import { usePublicOrigin } from "../session.ts";
import { t } from "../words.ts";
import type { Stored } from "./stored.ts";

export function Share({ stored }: { stored: Stored }) {
  return <Await data={usePublicOrigin()}>{(origin) => <Channels stored={stored} origin={origin} />}</Await>;
}

function Channels({ stored: { id, campaign }, origin }: { stored: Stored; origin: string }) {
  const [source, setSource] = useState("");
  const [mode, setMode] = useState("inline");
  const tag = source.trim();
  const address = `${origin}/c/${id}${tag && `?source=${encodeURIComponent(tag)}`}`;
  const attributes = [
    `src="${origin}/embed.js"`,
    `data-campaign="${id}"`,
    mode === "popup" && 'data-mode="popup"',
    tag && `data-source="${tag.replace(/[&"<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"`,
  ];
  const origins = readList(campaign, "embed_origins").join(", ");
  return (
    <>
      <Card title={t("share.channels")}>
        <Input label={t("share.source")} hint={t("share.sourceHint")} value={source} onInput={setSource} />
      </Card>
      <div class="halves">
        <Card title={t("share.linkTitle")}>
          <Copyable text={address} name={t("share.link")} />
          <Qr text={address} alt={t("share.qrAlt")} />
          <Button onClick={() => download(`${id}${tag && `-${tag}`}.svg`, [qrSvg(address)], "image/svg+xml")}>
            {t("share.downloadForPrint")}
          </Button>
        </Card>
        <Card title={t("share.embedTitle")}>
          <Select
            label={t("share.showGame")}
            value={mode}
            options={{
              inline: t("share.inPage"),
              popup: t("share.asPopup"),
            }}
            onChange={setMode}
          />
          <Copyable text={`<script ${attributes.filter(Boolean).join(" ")}></script>`} name={t("share.snippet")} />
          {origins ? (
            <p class="soft">{t("share.worksOn", { origins })}</p>
          ) : (
            <Notice tone="warn">{t("share.noOrigins")}</Notice>
          )}
        </Card>
      </div>
    </>
  );
}
