import { useState } from "preact/hooks";
import { type Loaded, useAction, usePages } from "../../../ui/staff/hooks.ts";
import { t } from "../../../ui/staff/language.ts";
import { Button, Card, Failure, Form, Input, Notice } from "../../../ui/staff/ui.tsx";
import { when } from "../../../ui/staff/words.ts";
import { Await, Badge, Copyable, PagedTable } from "../parts.tsx";
import { api, list } from "../session.ts";
import { Deliveries } from "./deliveries.tsx";
import { eventName, eventNames, type Status, stateOf, wordError } from "./delivery-words.ts";

interface Endpoint {
  readonly id: string;
  readonly url: string;
  readonly events: readonly string[];
  readonly secret: string;
}

interface Undelivered {
  readonly id: string;
  readonly url: string;
  readonly type: string;
  readonly attempts: number;
  readonly error: string;
  readonly failed_at: string;
  readonly message_id: string;
  readonly damaged?: boolean;
}

type Statuses = Loaded<readonly Status[]>;

function EndpointPart({ endpoint, statuses, onRemove }: { endpoint: Endpoint; statuses: Statuses; onRemove(): void }) {
  const status = statuses.value?.find((other) => other.endpoint === endpoint.id);
  return (
    <div class="part endpoint">
      <div class="card-head">
        <span class="code">{endpoint.url}</span>
        <div class="row">
          {status && <Badge tone={stateOf(status).tone}>{stateOf(status).name}</Badge>}
          <Button kind="quiet small danger" label={`${t("Remove", "移除")} ${endpoint.url}`} onClick={onRemove}>
            {t("Remove", "移除")}
          </Button>
        </div>
      </div>
      <p class="soft">{endpoint.events.map(eventName).join(" · ")}</p>
      {status && <Deliveries status={status} onChange={statuses.reload} />}
      <details>
        <summary>{t("Signing secret", "签名密钥")}</summary>
        <Copyable text={endpoint.secret} name={t("signing secret", "签名密钥")} />
      </details>
    </div>
  );
}

export function Webhooks({ statuses }: { statuses: Statuses }) {
  // Another admin may add or remove an endpoint, which shows first in the statuses.
  const ids = statuses.value?.map(({ endpoint }) => endpoint).join();
  const endpoints = usePages((cursor) => list<Endpoint>("/admin/webhooks", cursor), [ids]);
  const types = Object.keys(eventNames());
  const [url, setUrl] = useState("");
  const [events, setEvents] = useState(types);
  const action = useAction();

  function reload() {
    endpoints.reload();
    statuses.reload();
  }
  async function add() {
    await api.post("/admin/webhooks", { url: url.trim(), events });
    setUrl("");
    reload();
  }
  function remove({ id, url }: Endpoint) {
    if (!confirm(t(`Stop sending events to ${url}?`, `停止向 ${url} 发送事件？`))) return;
    action.run(() => api.request("DELETE", `/admin/webhooks/${id}`).then(reload));
  }
  const toggle = (type: string) =>
    setEvents(events.includes(type) ? events.filter((other) => other !== type) : [...events, type]);
  return (
    <Card title={t("Webhooks", "Webhook 通知")}>
      <Failure error={endpoints.error ? undefined : statuses.error} />
      <Await data={endpoints}>
        {(all) =>
          all.map((endpoint) => (
            <EndpointPart key={endpoint.id} endpoint={endpoint} statuses={statuses} onRemove={() => remove(endpoint)} />
          ))
        }
      </Await>
      <Form onSubmit={() => action.run(add)}>
        <Input
          label={t("Address to send events to", "接收事件的网址")}
          hint={t(
            "Events are signed as Standard Webhooks, and retried for three days when the address does not accept them.",
            "事件按 Standard Webhooks 规范签名，未送达时会在三天内自动重试。",
          )}
          inputMode="url"
          placeholder="https://"
          required
          value={url}
          onInput={setUrl}
        />
        <div class="row field">
          {types.map((type) => (
            <label key={type}>
              <input type="checkbox" checked={events.includes(type)} onChange={() => toggle(type)} />
              {eventName(type)}
            </label>
          ))}
        </div>
        <Failure error={action.error} />
        <button type="submit" aria-busy={action.busy} disabled={events.length === 0}>
          {t("Add webhook", "添加")}
        </button>
      </Form>
    </Card>
  );
}

export function WebhookFailures({ statuses }: { statuses: Statuses }) {
  const counts = statuses.value?.map(({ failed }) => failed).join();
  const failures = usePages((cursor) => list<Undelivered>("/admin/webhook-failures", cursor), [counts]);
  const [queued, setQueued] = useState(false);
  const action = useAction();
  async function redeliver(id: string) {
    setQueued(false);
    await api.post(`/admin/webhook-failures/${encodeURIComponent(id)}/redeliveries`);
    setQueued(true);
    failures.reload();
    statuses.reload();
  }
  const title = t("Deliveries that were given up", "已放弃发送的事件");
  return (
    <Card title={title}>
      <Failure error={action.error} />
      {queued && <Notice tone="good">{t("Queued, with ten new attempts.", "已重新排队，将再尝试最多十次。")}</Notice>}
      <PagedTable
        label={title}
        empty={t("None. An event comes here after its tenth failed attempt.", "暂无。事件第十次发送失败后会列在这里。")}
        pages={failures}
        columns={[
          [t("When", "时间"), ({ failed_at }) => when(failed_at)],
          [t("Event", "事件"), ({ type, message_id }) => eventName(type) || message_id],
          [t("Address", "网址"), ({ url }) => url],
          [t("Attempts", "尝试次数"), ({ attempts }) => attempts],
          [t("Last error", "最后的错误"), ({ error }) => wordError(error)],
          [
            "",
            ({ id, damaged }) => (
              <Button kind="quiet small" once disabled={damaged} onClick={() => action.run(() => redeliver(id))}>
                {t("Send again", "重新发送")}
              </Button>
            ),
          ],
        ]}
      />
    </Card>
  );
}
