// One endpoint's state, its waiting events, and what an admin can do about them.
import { useState } from "preact/hooks";
import { useAction, usePages } from "../../../ui/staff/hooks.ts";
import { t } from "../../../ui/staff/language.ts";
import { Button, Failure, Notice, type Tone } from "../../../ui/staff/ui.tsx";
import { count, refused, when } from "../../../ui/staff/words.ts";
import { Facts, PagedTable } from "../parts.tsx";
import { api, list } from "../session.ts";
import { eventName, fromNow, nextAttempt, type Status, waitingCount, wordError } from "./delivery-words.ts";

interface Delivery {
  readonly id: string;
  readonly type: string;
  readonly payload: { readonly data?: { readonly code?: string; readonly tier?: string } } | null;
  readonly happened_at?: string;
  readonly attempts: number;
  readonly error?: string;
  readonly next_attempt_at?: string;
}

interface Attempt {
  readonly accepted: boolean;
  readonly status?: number;
  readonly error?: string;
  readonly duration_ms: number;
}

/** The words are made when they are shown, so that they follow a change of language. */
type Outcome = readonly [tone: Tone, words: () => string];

type Result = Outcome | { readonly before: Status };

async function attempt(path: string, subject: () => string): Promise<Outcome> {
  // The server may wait for a send that is under way, and then for the endpoint.
  const { body } = await api.request<Attempt>("POST", path, { timeoutMs: 60_000 });
  const { status, duration_ms: ms } = body;
  return body.accepted
    ? [
        "good",
        () => subject() + t(` was accepted: ${status}, in ${ms} ms.`, `已送达：对方返回 ${status}，用时 ${ms} 毫秒。`),
      ]
    : [
        "bad",
        () => subject() + t(` was not accepted. ${wordError(body.error)}.`, `未送达：${wordError(body.error)}。`),
      ];
}

/** What has come of "Send all" so far. The status from before the request says nothing of that. */
function sendingAll(status: Status, before: Status): Outcome {
  const due = status.next_attempt_at && Date.parse(status.next_attempt_at) <= Date.now();
  if (status === before || status.sending_all || due) {
    return [
      "",
      () => t("Sending goes on in the background. You can leave this page.", "已在后台发送，可以离开此页面。"),
    ];
  }
  return status.waiting > 0
    ? ["bad", () => t("Some events are still not accepted.", "仍有事件未送达。")]
    : ["good", () => t("Every waiting event has been accepted.", "等待中的事件已全部送达。")];
}

const Happening = ({ type, payload, happened_at }: Delivery) => (
  <>
    <b>{eventName(type)}</b> <span class="code">{payload?.data?.code ?? payload?.data?.tier}</span>
    {happened_at && ` · ${when(happened_at)}`}
  </>
);

function attemptsOf({ attempts, error }: Delivery): string {
  const failed = attempts > 0 && t(`${attempts} failed`, `失败 ${attempts} 次`);
  return [failed, wordError(error)].filter(Boolean).join(" · ") || t("Not tried yet", "尚未尝试");
}

function Waiting({ status, round, onSend }: { status: Status; round: number; onSend(id: string): void }) {
  const path = `/admin/webhooks/${status.endpoint}/deliveries`;
  // The list is read again when an event has been tried or sent, and not each time that a new one arrives.
  const changes = [round, status.state, status.last_error_at, status.oldest_at, Math.min(status.waiting, 50)];
  const deliveries = usePages((cursor) => list<Delivery>(path, cursor), changes);
  const send = ({ id }: Delivery) => (
    <Button kind="quiet small" once disabled={status.state === "disabled"} onClick={() => onSend(id)}>
      {t("Send now", "立即发送")}
    </Button>
  );
  return (
    <div class="trail deliveries">
      <PagedTable
        label={t(`Events waiting for ${status.url}`, `等待发往 ${status.url} 的事件`)}
        empty={t("Nothing is waiting.", "没有等待发送的事件。")}
        pages={deliveries}
        columns={[
          [t("Event", "事件"), (delivery) => <Happening {...delivery} />],
          [t("Attempts", "尝试情况"), attemptsOf],
          [t("Next attempt", "下次尝试"), ({ next_attempt_at }) => nextAttempt(next_attempt_at)],
          ["", send],
        ]}
      />
    </div>
  );
}

export function Deliveries({ status, onChange }: { status: Status; onChange(): void }) {
  const [result, setOutcome] = useState<Result>();
  const outcome = result && ("before" in result ? sendingAll(status, result.before) : result);
  const [round, setRound] = useState(0);
  const action = useAction();
  const path = `/admin/webhooks/${status.endpoint}`;
  const disabled = status.state === "disabled";

  const run = (work: () => Promise<Result>) =>
    action.run(async () => {
      setOutcome(["", () => t("Sending…", "正在发送…")]);
      try {
        setOutcome(await work());
      } catch (error) {
        setOutcome(undefined);
        throw error;
      } finally {
        // Even after an error, since the request may have been carried out and its reply lost.
        setRound((n) => n + 1);
        onChange();
      }
    });
  const test = () => attempt(`${path}/test`, () => t("The test event", "测试事件"));
  const sendOne = (id: string) =>
    attempt(`${path}/deliveries/${encodeURIComponent(id)}/send`, () => t("The event", "该事件")).catch(
      (error): Outcome => {
        if (!refused(error, "not_found")) throw error;
        return ["", () => t("That event has been sent or tried again meanwhile.", "该事件刚才已经发送或重试过。")];
      },
    );
  async function sendAll(): Promise<Result> {
    await api.post(`${path}/${disabled ? "enable" : "send-all"}`);
    return { before: status };
  }

  const { last_error, last_error_at, oldest_at } = status;
  return (
    <>
      {disabled && (
        <Notice tone="warn">
          {t(
            "Nothing is sent, because this address answered 410 Gone or accepted nothing for five days. Each event is kept for 30 days, and is sent when you enable the address.",
            "对方返回了 410 Gone，或连续五天没有接收任何事件，因此已停止发送。每个事件保留 30 天，重新启用后会补发。",
          )}
        </Notice>
      )}
      <Facts
        facts={[
          [t("Waiting", "等待发送"), waitingCount(status)],
          [t("Oldest", "最早的事件"), oldest_at && fromNow(oldest_at)],
          [t("Next attempt", "下次尝试"), nextAttempt(status.next_attempt_at)],
          [t("Given up", "已放弃"), status.failed > 0 && count(status.failed)],
          [t("Last error", "最后的错误"), last_error_at && `${wordError(last_error)} · ${when(last_error_at)}`],
        ]}
      />
      <div class="row">
        {(disabled || status.waiting + status.failed > 0) && (
          <Button kind="small" once disabled={status.sending_all && !disabled} onClick={() => run(sendAll)}>
            {disabled ? t("Enable and send all", "启用并全部发送") : t("Send all", "全部发送")}
          </Button>
        )}
        <Button kind="quiet small" once onClick={() => run(test)}>
          {t("Send a test event", "发送测试事件")}
        </Button>
      </div>
      <Failure error={action.error} />
      {outcome && <Notice tone={outcome[0]}>{outcome[1]()}</Notice>}
      {status.state !== "ok" && status.waiting > 0 && (
        <Waiting status={status} round={round} onSend={(id) => run(() => sendOne(id))} />
      )}
    </>
  );
}
