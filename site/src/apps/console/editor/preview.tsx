import { useLoad } from "../../../ui/staff/hooks.ts";
import { t } from "../../../ui/staff/language.ts";
import { Button, Failure } from "../../../ui/staff/ui.tsx";
import { api } from "../session.ts";
import type { Draft } from "./draft.ts";

/** The shopper's own page, playing the last draft that passed its check. */
export function Preview({ campaign, stale }: { campaign?: Draft; stale: boolean }) {
  const preview = useLoad(
    async () => campaign && api.post<{ id: string }>("/admin/previews", campaign),
    [JSON.stringify(campaign)],
    400,
  );
  const title = t("Live preview", "实时预览");
  return (
    <section class="preview" aria-label={title}>
      <div class="card-head">
        <h2>{title}</h2>
        <Button kind="quiet small" onClick={preview.reload}>
          {t("Restart", "重新开始")}
        </Button>
      </div>
      <Failure error={preview.error} />
      {preview.value && <iframe key={preview.value} title={title} src={`/c/${preview.value.id}`} />}
      <p class="soft">
        {stale
          ? t("The preview catches up when the form has no errors.", "表单没有错误后，预览会自动更新。")
          : t("Play it: the coupon is a sample and spends no stock.", "可以直接试玩：领到的是样券，不消耗库存。")}
      </p>
    </section>
  );
}
