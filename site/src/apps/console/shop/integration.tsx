import { useState } from "preact/hooks";
import { useAction } from "../../../ui/staff/hooks.ts";
import { t } from "../../../ui/staff/language.ts";
import { Button, Card, Failure, Notice } from "../../../ui/staff/ui.tsx";
import { Copyable, PageHead } from "../parts.tsx";
import { api } from "../session.ts";
import { useStatuses } from "./delivery-warning.tsx";
import { WebhookFailures, Webhooks } from "./webhooks.tsx";

function CustomerSecret() {
  const [secret, setSecret] = useState("");
  const action = useAction();
  const fetchSecret = (method: string) =>
    action.run(async () =>
      setSecret((await api.request<{ secret: string }>(method, "/admin/customer-secret")).body.secret),
    );
  const sure = () =>
    confirm(
      t("Replace the secret? Your site must then sign with the new one.", "更换密钥？之后你的网站必须改用新密钥签名。"),
    );
  return (
    <Card title={t("Customer secret", "顾客签名密钥")}>
      <p class="soft">
        {t(
          "Your site signs a customer's id with it, as an HS256 JWT, so that limits follow the person and not the browser. Keep it on your server.",
          "你的网站用它把顾客编号签成 HS256 JWT，参与限制就能按人而不是按浏览器计算。请只保存在服务器上。",
        )}
      </p>
      {secret && <Copyable text={secret} name={t("customer secret", "顾客签名密钥")} />}
      <Failure error={action.error} />
      <div class="row">
        {!secret && <Button onClick={() => fetchSecret("GET")}>{t("Show the secret", "显示密钥")}</Button>}
        <Button kind="quiet danger" onClick={() => sure() && fetchSecret("POST")}>
          {t("Replace the secret", "更换密钥")}
        </Button>
      </div>
    </Card>
  );
}

function SigningKeys() {
  const [done, setDone] = useState(false);
  const action = useAction();
  return (
    <Card title={t("Playoff's own signing key", "Playoff 自身的签名密钥")}>
      <p class="soft">
        {t(
          "It signs tickets and results. Rotating it leaves games in progress valid.",
          "用于签发游戏凭证和成绩。轮换不会影响进行中的游戏。",
        )}
      </p>
      <Failure error={action.error} />
      {done ? (
        <Notice tone="good">{t("A new key is in place.", "新密钥已就绪。")}</Notice>
      ) : (
        <Button onClick={() => action.run(() => api.post("/admin/signing-keys").then(() => setDone(true)))}>
          {t("Rotate", "轮换")}
        </Button>
      )}
    </Card>
  );
}

export function Integration() {
  const statuses = useStatuses(10_000);
  return (
    <>
      <PageHead title={t("Integration", "系统对接")} />
      <Webhooks statuses={statuses} />
      <WebhookFailures statuses={statuses} />
      <div class="halves">
        <CustomerSecret />
        <SigningKeys />
      </div>
    </>
  );
}
