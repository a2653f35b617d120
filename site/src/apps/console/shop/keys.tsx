import { useState } from "preact/hooks";
import type { Identity } from "../../../ui/staff/gate.tsx";
import { useAction, usePages } from "../../../ui/staff/hooks.ts";
import { language, t } from "../../../ui/staff/language.ts";
import { Button, Card, Failure, Field, Form, Notice, Select } from "../../../ui/staff/ui.tsx";
import { when } from "../../../ui/staff/words.ts";
import { Badge, Copyable, PagedTable, PageHead, Qr } from "../parts.tsx";
import { useUnsaved } from "../route.ts";
import { api, list, usePublicOrigin } from "../session.ts";

interface Key extends Identity {
  readonly id: string;
  readonly created_at: string;
  readonly revoked_at?: string;
}

type NewKey = Key & { readonly key: string };

const scopes = () => ({
  cashier: t("A till: redeem only", "收银台：仅核销"),
  checkout: t("An online checkout", "线上结账"),
  admin: t("An admin: everything", "管理员：全部权限"),
  metrics: t("A monitor: read metrics only", "监控系统：仅读取指标"),
});

function Fresh({ made: { name, scope, key }, origin }: { made: NewKey; origin: string }) {
  const link = `${origin}/cashier/#${new URLSearchParams({ key, language: language() })}`;
  return (
    <div class="card">
      <h3>{name}</h3>
      {scope === "cashier" && (
        <>
          <Qr text={link} alt={t(`QR code that sets up ${name}`, `${name} 的设置二维码`)} />
          <p class="soft">{t("Scan it on the till, or open this link there.", "在收银设备上扫码，或打开此链接。")}</p>
        </>
      )}
      <Copyable text={scope === "cashier" ? link : key} name={name} />
    </div>
  );
}

function Maker({ onMade }: { onMade(key: NewKey): void }) {
  const [scope, setScope] = useState("cashier");
  const [text, setText] = useState("");
  const action = useAction();
  const tills = scope === "cashier";

  async function make() {
    const names = [...new Set(text.split("\n").map((line) => line.trim()))].filter(Boolean);
    for (const [index, name] of names.entries()) {
      onMade(await api.post<NewKey>("/admin/keys", { name, scope, location: tills ? name : undefined }));
      // After a failure, the box holds just the keys that are still to be made.
      setText(names.slice(index + 1).join("\n"));
    }
  }
  return (
    <Card title={t("New keys", "创建密钥")}>
      <Form onSubmit={() => action.run(make)}>
        <Select label={t("For", "用途")} value={scope} options={scopes()} onChange={setScope} />
        <Field
          label={
            tills ? t("Locations, one a line", "门店或收银台名称，每行一个") : t("Names, one a line", "名称，每行一个")
          }
          hint={
            tills
              ? t(
                  "Each gets its own key. Other tills see this name when a code was used there.",
                  "每个名称对应一把密钥。券码使用后，其他收银台会看到这个名称。",
                )
              : ""
          }
        >
          {(control) => (
            <textarea {...control} required rows={3} value={text} onInput={(e) => setText(e.currentTarget.value)} />
          )}
        </Field>
        <Failure error={action.error} />
        <button type="submit" aria-busy={action.busy}>
          {t("Create keys", "创建")}
        </button>
      </Form>
    </Card>
  );
}

const aboutKeys = () => t("The new keys will not be shown again. Leave?", "新密钥不会再次显示，确定离开吗？");

export function Keys() {
  const [made, setMade] = useState<readonly NewKey[]>([]);
  const keys = usePages((cursor) => list<Key>("/admin/keys", cursor), [made]);
  const revoking = useAction();
  // A key is shown only once, so its link cannot wait for the public address to load.
  const origin = usePublicOrigin().value ?? location.origin;
  useUnsaved(made.length > 0, aboutKeys);
  const add = (key: NewKey) => setMade((earlier) => [...earlier, key]);
  const drop = (id: string) => setMade((earlier) => earlier.filter((key) => key.id !== id));
  function revoke({ id, name }: Key) {
    if (!confirm(t(`Revoke ${name}? It stops working at once.`, `撤销 ${name}？该密钥将立即失效。`))) return;
    revoking.run(async () => {
      await api.request("DELETE", `/admin/keys/${id}`);
      drop(id);
    });
  }
  function replace({ id, name, scope, location }: Key) {
    const question = t(
      `Replace the key of ${name}? The old one stops working at once. The new one can undo its sales.`,
      `更换 ${name} 的密钥？旧密钥将立即失效，新密钥可以撤销它的核销。`,
    );
    if (!confirm(question)) return;
    revoking.run(async () => {
      await api.request("DELETE", `/admin/keys/${id}`);
      // If this call fails, the row stays as it is, so that Replace can be pressed again.
      add(await api.post<NewKey>("/admin/keys", { name, scope, location }));
      drop(id);
      scrollTo(0, 0);
    });
  }
  return (
    <>
      <PageHead title={t("Keys and tills", "密钥与收银台")} />
      <Maker onMade={add} />
      {made.length > 0 && (
        <div class="printed">
          <Card
            title={t("Just made", "刚刚创建")}
            aside={<Button onClick={() => print()}>{t("Print", "打印")}</Button>}
          >
            <Notice tone="warn">
              {t(
                "They are shown only now. Whoever has one can use it, so hand each over privately.",
                "密钥只显示这一次。任何人拿到都能使用，请私下交给对应的人。",
              )}
            </Notice>
            <div class="tiles">
              {made.map((key) => (
                <Fresh key={key.id} made={key} origin={origin} />
              ))}
            </div>
          </Card>
        </div>
      )}
      <Card title={t("All keys", "全部密钥")}>
        <Failure error={revoking.error} />
        <PagedTable
          label={t("All keys", "全部密钥")}
          pages={keys}
          columns={[
            [t("Name", "名称"), ({ name }) => name],
            [t("For", "用途"), ({ scope }) => scopes()[scope]],
            [t("Location", "地点"), (key) => key.location],
            [t("Made", "创建时间"), ({ created_at }) => when(created_at)],
            [
              "",
              (key) =>
                key.revoked_at ? (
                  <Badge>{t(`Revoked ${when(key.revoked_at)}`, `已于 ${when(key.revoked_at)} 撤销`)}</Badge>
                ) : (
                  <div class="row">
                    {key.scope === "cashier" && (
                      <Button
                        kind="quiet small"
                        label={`${t("Replace", "更换")} ${key.name}`}
                        onClick={() => replace(key)}
                      >
                        {t("Replace", "更换")}
                      </Button>
                    )}
                    <Button
                      kind="quiet small danger"
                      label={`${t("Revoke", "撤销")} ${key.name}`}
                      onClick={() => revoke(key)}
                    >
                      {t("Revoke", "撤销")}
                    </Button>
                  </div>
                ),
            ],
          ]}
        />
      </Card>
    </>
  );
}
