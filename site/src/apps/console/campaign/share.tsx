import { useState } from "preact/hooks";
import { qrSvg } from "../../../ui/qr.ts";
import { t } from "../../../ui/staff/language.ts";
import { Button, Card, Input, Notice, Select } from "../../../ui/staff/ui.tsx";
import { readList } from "../editor/draft.ts";
import { Await, Copyable, download, Qr } from "../parts.tsx";
import { usePublicOrigin } from "../session.ts";
import type { Stored } from "./campaign.tsx";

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
      <Card title={t("Tell your channels apart", "区分投放渠道")}>
        <Input
          label={t("Source (optional)", "来源（选填）")}
          hint={t(
            "Such as newsletter or store-12. It goes into the link, the QR code and the snippet, and the overview counts by it.",
            "例如 wechat 或 store-12。它会写入链接、二维码和嵌入代码，概览按来源分别统计。",
          )}
          value={source}
          onInput={setSource}
        />
      </Card>
      <div class="halves">
        <Card title={t("Link and QR code", "链接与二维码")}>
          <Copyable text={address} name={t("link", "链接")} />
          <Qr text={address} alt={t("QR code of the campaign's page", "活动页二维码")} />
          <Button onClick={() => download(`${id}${tag && `-${tag}`}.svg`, [qrSvg(address)], "image/svg+xml")}>
            {t("Download for print", "下载印刷用二维码")}
          </Button>
        </Card>
        <Card title={t("On your own site", "嵌入你的网站")}>
          <Select
            label={t("Show the game", "展示方式")}
            value={mode}
            options={{
              inline: t("In the page", "嵌在页面中"),
              popup: t("As a pop-up from a button", "点击按钮后弹出"),
            }}
            onChange={setMode}
          />
          <Copyable
            text={`<script ${attributes.filter(Boolean).join(" ")}></script>`}
            name={t("snippet", "嵌入代码")}
          />
          {origins ? (
            <p class="soft">{t(`It works on ${origins}.`, `可用于 ${origins}。`)}</p>
          ) : (
            <Notice tone="warn">
              {t(
                "No site may embed this campaign yet. Add yours under Edit, in “Shoppers and embedding”.",
                "还没有网站可以嵌入此活动。请在“编辑”的“顾客与嵌入”中添加。",
              )}
            </Notice>
          )}
        </Card>
      </div>
    </>
  );
}
