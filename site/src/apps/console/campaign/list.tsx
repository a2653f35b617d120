import { usePages } from "../../../ui/staff/hooks.ts";
import { t } from "../../../ui/staff/language.ts";
import { Button, type Tone } from "../../../ui/staff/ui.tsx";
import { when } from "../../../ui/staff/words.ts";
import { Await, Badge, PageHead } from "../parts.tsx";
import { list } from "../session.ts";

interface Summary {
  readonly id: string;
  readonly title: string;
  readonly status: string;
  readonly updated_at: string;
}

export function Status({ status }: { status: string }) {
  const looks: Record<string, [Tone, string]> = {
    open: ["good", t("Live", "进行中")],
    not_started: ["", t("Not started", "未开始")],
    ended: ["", t("Ended", "已结束")],
    paused: ["warn", t("Paused", "已暂停")],
    sold_out: ["bad", t("Out of stock", "无库存")],
  };
  const [tone, name] = looks[status] ?? ["", status];
  return <Badge tone={tone}>{name}</Badge>;
}

export function CampaignList() {
  const pages = usePages((cursor) => list<Summary>("/admin/campaigns", cursor), []);
  return (
    <>
      <PageHead title={t("Campaigns", "活动")}>
        <a class="button" href="#/new">
          {t("New campaign", "新建活动")}
        </a>
      </PageHead>
      <Await data={pages}>
        {(campaigns) =>
          campaigns.length === 0 ? (
            <p class="card empty">
              {t(
                "No campaigns yet. Start from a template: you can play it before anyone else does.",
                "还没有活动。从模板开始吧，上线前可以先试玩。",
              )}
            </p>
          ) : (
            <div class="tiles">
              {campaigns.map(({ id, title, status, updated_at }) => (
                <div key={id} class="card">
                  <Status status={status} />
                  <h2>
                    <a href={`#/campaigns/${id}`}>{title}</a>
                  </h2>
                  <p class="soft">
                    <span class="code">{id}</span>
                    <br />
                    {t(`Changed ${when(updated_at)}`, `修改于 ${when(updated_at)}`)}
                  </p>
                </div>
              ))}
            </div>
          )
        }
      </Await>
      {pages.more && <Button onClick={pages.more}>{t("Show more", "显示更多")}</Button>}
    </>
  );
}
