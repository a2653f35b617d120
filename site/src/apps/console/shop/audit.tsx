import { usePages } from "../../../ui/staff/hooks.ts";
import { t } from "../../../ui/staff/language.ts";
import { when } from "../../../ui/staff/words.ts";
import { PagedTable, PageHead } from "../parts.tsx";
import { list } from "../session.ts";
import { type Detail, Details } from "./details.tsx";

interface Change {
  readonly at: string;
  readonly actor: string;
  readonly action: string;
  readonly subject: string;
  readonly details?: readonly Detail[];
}

/** By the operation id of the route. */
const actionNames = (): Record<string, string> => ({
  "put-campaign": t("Saved a campaign", "保存活动"),
  "pause-campaign": t("Paused a campaign", "暂停活动"),
  "resume-campaign": t("Resumed a campaign", "恢复活动"),
  "set-stock": t("Set the stock", "修改库存"),
  "import-codes": t("Imported codes", "导入券码"),
  "generate-codes": t("Generated codes", "生成券码"),
  "finish-import": t("Added codes", "添加券码"),
  "withdraw-codes": t("Withdrew codes", "撤回券码"),
  "undo-redemption": t("Undid a redemption", "撤销核销"),
  "add-webhook": t("Added a webhook", "添加 Webhook"),
  "remove-webhook": t("Removed a webhook", "移除 Webhook"),
  "redeliver-webhook": t("Sent an event again", "重新发送事件"),
  "send-webhook": t("Sent a waiting event", "立即发送事件"),
  "send-all-webhooks": t("Sent all of a webhook's events", "发送 Webhook 的全部事件"),
  "enable-webhook": t("Enabled a webhook", "启用 Webhook"),
  "discard-record": t("Discarded a damaged record", "丢弃损坏的记录"),
  "complete-restore": t("Restored a backup", "从备份恢复"),
  thaw: t("Put the server back in service", "恢复服务"),
  "void-coupon": t("Voided a coupon", "作废优惠券"),
  "erase-lead": t("Erased a contact", "删除联系方式"),
  "create-key": t("Made a key", "创建密钥"),
  "revoke-key": t("Revoked a key", "撤销密钥"),
  "upload-picture": t("Uploaded a picture", "上传图片"),
  "replace-customer-secret": t("Replaced the customer secret", "更换顾客签名密钥"),
  "rotate-signing-key": t("Rotated the signing key", "轮换签名密钥"),
});

function Summary({ change: { action, subject, details } }: { change: Change }) {
  return (
    <>
      <b>{actionNames()[action] ?? action}</b>
      {subject && ` · ${subject}`}
      <Details details={details} />
    </>
  );
}

export function Audit() {
  const changes = usePages((cursor) => list<Change>("/admin/changes", cursor), []);
  return (
    <>
      <PageHead title={t("Audit trail", "操作记录")} />
      <div class="card trail">
        <PagedTable
          label={t("Changes by admins", "管理员的操作")}
          pages={changes}
          columns={[
            [t("Change", "操作"), (change) => <Summary change={change} />],
            [t("When", "时间"), ({ at }) => when(at)],
            [t("Key", "操作者"), ({ actor }) => actor],
          ]}
        />
      </div>
    </>
  );
}
