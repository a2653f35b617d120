import { type Loaded, useLoad, usePolling } from "../../../ui/staff/hooks.ts";
import { t } from "../../../ui/staff/language.ts";
import { list } from "../session.ts";
import { type Status, stateOf, waitingCount } from "./delivery-words.ts";

export function useStatuses(everyMs: number): Loaded<readonly Status[]> {
  const statuses = useLoad(async () => (await list<Status>("/admin/webhook-statuses")).items, []);
  usePolling(statuses.reload, everyMs);
  return statuses;
}

function warning(status: Status): string {
  const [host, waiting] = [/\/\/(?:[^/?#]*@)?([^/?#]*)/.exec(status.url)?.[1], waitingCount(status)];
  const headlines: Record<string, string> = {
    failing: t(`Coupon events are not reaching ${host}.`, `优惠券事件无法送达 ${host}。`),
    disabled: t(`Coupon events are no longer sent to ${host}.`, `已停止向 ${host} 发送优惠券事件。`),
  };
  const headline =
    headlines[status.state] ?? t(`Coupon events are reaching ${host} late.`, `发往 ${host} 的优惠券事件有延迟。`);
  return status.waiting > 0 ? headline + t(` Waiting: ${waiting}.`, `等待发送：${waiting} 个。`) : headline;
}

/** Stands above every view but Integration, for as long as an endpoint is in trouble. */
export function DeliveryWarning() {
  const troubled = useStatuses(30_000).value?.filter(({ state }) => state !== "ok") ?? [];
  const worst = troubled.find((status) => stateOf(status).tone === "bad") ?? troubled[0];
  const others = troubled.length - 1;
  return worst ? (
    <div class={`notice delivery-warning ${stateOf(worst).tone}`} role="status">
      {warning(worst)}
      {others > 0 && t(` Other addresses in trouble: ${others}.`, `另有 ${others} 个地址异常。`)}{" "}
      <a href="#/integration">{t("See the deliveries", "查看发送情况")}</a>
    </div>
  ) : null;
}
