import { useState } from "preact/hooks";
import { useAction, useLoad, usePolling } from "../../../ui/staff/hooks.ts";
import { t } from "../../../ui/staff/language.ts";
import { Card, Failure, Form, Input, Notice } from "../../../ui/staff/ui.tsx";
import { refused } from "../../../ui/staff/words.ts";
import { PageHead } from "../parts.tsx";
import { api } from "../session.ts";

interface Erasure {
  readonly erased: number;
  /** The number that was looked for, with its country code. */
  readonly phone?: string;
  readonly pending?: boolean;
}

/** Words a refusal that the person can put right by typing the contact again. */
function correction(error: unknown): string | undefined {
  if (!refused(error, "invalid_request")) return undefined;
  return error.members.reason === "country"
    ? t(
        "Nothing was erased, because this number's country is not clear. Start it with + and the country code, such as +61.",
        "无法确定此号码所属的国家或地区，未删除任何记录。请在号码前加上 + 和国际区号，例如 +86。",
      )
    : t("That is not an email address or a phone number.", "这不是邮箱或手机号。");
}

function Outcome({ contact, erased, pending }: Erasure & { contact: string }) {
  if (pending) {
    return (
      <Notice tone="good">
        {t(
          `${contact} is being erased. Records deleted so far: ${erased}. Any others go before the update ends.`,
          `正在删除 ${contact}，已删除 ${erased} 条记录。如有其他记录，将在更新结束前删除。`,
        )}
      </Notice>
    );
  }
  return erased ? (
    <Notice tone="good">{t(`${contact} is erased.`, `已删除 ${contact}。`)}</Notice>
  ) : (
    <Notice tone="warn">{t(`Nothing is stored for ${contact}.`, `没有找到 ${contact} 的记录。`)}</Notice>
  );
}

function MigrationNotice() {
  const migration = useLoad(() => api.get<{ done: boolean }>("/admin/leads/migration"), []);
  const underWay = migration.value?.done === false;
  usePolling(() => underWay && migration.reload(), 10_000);
  if (!underWay) return null;
  return (
    <Notice>
      {t(
        "Stored contacts are being updated after an upgrade or a restore. You can still export and erase them.",
        "系统升级或恢复备份后，正在更新已保存的联系方式。期间仍可导出和删除。",
      )}
    </Notice>
  );
}

export function Privacy() {
  const [text, setText] = useState("");
  const [result, setResult] = useState<Erasure & { contact: string }>();
  const action = useAction();
  const mistake = correction(action.error);
  function erase() {
    const contact = text.trim();
    if (!confirm(t(`Erase ${contact}? This cannot be undone.`, `删除 ${contact}？此操作不可恢复。`))) return;
    action.run(async () => {
      setResult(undefined);
      const body = contact.normalize("NFKC").includes("@") ? { email: contact } : { phone: contact };
      const erasure = await api.post<Erasure>("/admin/leads/erasures", body);
      setResult({ ...erasure, contact: erasure.phone ?? contact });
      setText("");
    });
  }
  return (
    <>
      <PageHead title={t("Privacy", "隐私")} />
      <MigrationNotice />
      <Card title={t("Erase a shopper's contact", "删除顾客的联系方式")}>
        <p class="soft">
          {t(
            "It is erased from every campaign, and the shopper's coupons stay usable. Exports and backups made earlier still hold it.",
            "将从所有活动中删除，顾客的优惠券仍可使用。此前导出的文件和备份中仍有这些信息。",
          )}
        </p>
        <p class="soft">
          {t("Start a phone number from abroad with + and its country code.", "境外手机号请以 + 和国际区号开头。")}
        </p>
        <Form kind="inline" onSubmit={erase}>
          <Input label={t("Email address or phone number", "邮箱或手机号")} required value={text} onInput={setText} />
          <button type="submit" class="quiet danger" aria-busy={action.busy}>
            {t("Erase", "删除")}
          </button>
        </Form>
        {mistake ? <Notice tone="bad">{mistake}</Notice> : <Failure error={action.error} />}
        {result && <Outcome {...result} />}
      </Card>
    </>
  );
}
