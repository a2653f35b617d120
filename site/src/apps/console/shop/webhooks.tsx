import { useState } from "preact/hooks";
import type { Schema } from "../../../api/types.ts";
import { Input } from "../../../ui/staff/controls.tsx";
import { dateTime } from "../../../ui/staff/format.ts";
import { type Loaded, useAction, usePages } from "../../../ui/staff/hooks.ts";
import { Button, Card, Failure, Form, Notice } from "../../../ui/staff/ui.tsx";
import { Copyable } from "../components/copyable.tsx";
import { Await, Badge } from "../components/page.tsx";
import { PagedTable } from "../components/table.tsx";
import { api, list } from "../session.ts";
import { t } from "../words.ts";
import { Deliveries } from "./deliveries.tsx";
import { deliveryError, eventName, eventTypes, type Status, stateOf } from "./delivery-words.ts";

type Endpoint = Schema<"WebhookEndpoint">;
type Statuses = Loaded<readonly Status[]>;

function EndpointPart({ endpoint, statuses, onRemove }: { endpoint: Endpoint; statuses: Statuses; onRemove(): void }) {
  const status = statuses.value?.find((other) => other.endpoint === endpoint.id);
  return (
    <div class="part endpoint">
      <div class="card-head">
        <span class="code">{endpoint.url}</span>
        <div class="row">
          {status && <Badge tone={stateOf(status).tone}>{stateOf(status).name}</Badge>}
          <Button kind="quiet small danger" label={`${t("common.remove")} ${endpoint.url}`} onClick={onRemove}>
            {t("common.remove")}
          </Button>
        </div>
      </div>
      <p class="soft">{endpoint.events?.map(eventName).join(" · ")}</p>
      {status && <Deliveries status={status} onChange={statuses.reload} />}
      <details>
        <summary>{t("webhook.signingSecret")}</summary>
        <Copyable text={endpoint.secret} name={t("webhook.secretName")} />
      </details>
    </div>
  );
}

export function Webhooks({ statuses }: { statuses: Statuses }) {
  // Another admin may add or remove an endpoint, which shows first in the statuses.
  const ids = statuses.value?.map(({ endpoint }) => endpoint).join();
  const endpoints = usePages((cursor) => list<Endpoint>("/admin/webhooks", cursor), [ids]);
  const [url, setUrl] = useState("");
  const [events, setEvents] = useState(eventTypes);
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
    if (!confirm(t("webhook.confirmRemove", { url }))) return;
    action.run(() => api.request("DELETE", `/admin/webhooks/${id}`).then(reload));
  }
  const toggle = (type: string) =>
    setEvents(events.includes(type) ? events.filter((other) => other !== type) : [...events, type]);
  return (
    <Card title={t("webhook.webhooks")}>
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
          label={t("webhook.addressLabel")}
          hint={t("webhook.addressHint")}
          inputMode="url"
          placeholder="https://"
          required
          value={url}
          onInput={setUrl}
        />
        <div class="row field">
          {eventTypes.map((type) => (
            <label key={type}>
              <input type="checkbox" checked={events.includes(type)} onChange={() => toggle(type)} />
              {eventName(type)}
            </label>
          ))}
        </div>
        <Failure error={action.error} />
        <button type="submit" aria-busy={action.busy} disabled={events.length === 0}>
          {t("webhook.addWebhook")}
        </button>
      </Form>
    </Card>
  );
}

export function WebhookFailures({ statuses }: { statuses: Statuses }) {
  const counts = statuses.value?.map(({ failed }) => failed).join();
  const failures = usePages((cursor) => list<Schema<"WebhookFailure">>("/admin/webhook-failures", cursor), [counts]);
  const [queued, setQueued] = useState(false);
  const action = useAction();
  async function redeliver(id: string) {
    setQueued(false);
    await api.post(`/admin/webhook-failures/${encodeURIComponent(id)}/redeliveries`);
    setQueued(true);
    failures.reload();
    statuses.reload();
  }
  const title = t("webhook.failures");
  return (
    <Card title={title}>
      <Failure error={action.error} />
      {queued && <Notice tone="good">{t("webhook.queued")}</Notice>}
      <PagedTable
        label={title}
        empty={t("webhook.noFailures")}
        pages={failures}
        columns={[
          [t("common.when"), ({ failed_at }) => dateTime(failed_at)],
          [t("common.event"), ({ type, message_id }) => eventName(type) || message_id],
          [t("webhook.address"), ({ url }) => url],
          [t("webhook.attempts"), ({ attempts }) => attempts],
          [t("common.lastError"), ({ error }) => deliveryError(error)],
          [
            "",
            ({ id, damaged }) => (
              <Button kind="quiet small" once disabled={damaged} onClick={() => action.run(() => redeliver(id))}>
                {t("webhook.sendAgain")}
              </Button>
            ),
          ],
        ]}
      />
    </Card>
  );
}
