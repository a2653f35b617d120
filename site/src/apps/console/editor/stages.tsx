import { t } from "../../../ui/staff/language.ts";
import { Button, Card } from "../../../ui/staff/ui.tsx";
import { type Draft, read, readList, write } from "./draft.ts";
import { Toggle, useEditing } from "./fields.tsx";
import { GameFields } from "./game.tsx";
import { RewardFields } from "./reward.tsx";
import { levelPrefixes, newTier, scored } from "./tiers.ts";

function addLevel(draft: Draft): Draft {
  const { game, reward, ...rest } = draft;
  const levels = draft.levels ? readList(draft, "levels") : [{ game, reward }];
  const last = levels[levels.length - 1] as Draft;
  return { ...rest, levels: [...levels, { game: last.game, reward: { tiers: [newTier(draft)] } }] };
}

export function Stages() {
  const { draft, edit } = useEditing();
  const prefixes = levelPrefixes(draft);
  const ladder = prefixes.length > 1;
  const untimedGame = read(draft, "untimed.game") ? "untimed." : (prefixes[0] ?? "");
  return (
    <>
      {prefixes.map((prefix, index) => (
        <Card
          key={prefix}
          title={ladder ? t(`Level ${index + 1}`, `第 ${index + 1} 关`) : t("Game and prizes", "游戏与奖励")}
          aside={
            <div class="row">
              {ladder && (
                <Button
                  once
                  kind="quiet small danger"
                  onClick={() => edit((old) => write(old, `levels[${index}]`, undefined))}
                >
                  {t("Remove this level", "移除此关")}
                </Button>
              )}
              {index === prefixes.length - 1 && (
                <Button kind="quiet small" onClick={() => edit(addLevel)}>
                  {t("Add a level", "添加关卡")}
                </Button>
              )}
            </div>
          }
        >
          <GameFields at={`${prefix}game`} />
          <RewardFields at={`${prefix}reward`} measure={scored(read(draft, `${prefix}game.kind`)) ? "score" : "time"} />
        </Card>
      ))}
      <Card title={t("Untimed mode", "不计时模式")}>
        <Toggle
          path="untimed"
          on={{ reward: { tiers: [newTier(draft)] } }}
          label={t("Offer a game without a clock", "提供不计时的游戏")}
          hint={t(
            "For people who play by screen reader or cannot tap fast. It has its own reward.",
            "方便使用读屏软件或操作较慢的顾客，奖励单独设置。",
          )}
        />
        {untimedGame === "untimed." && <GameFields at="untimed.game" />}
        {draft.untimed && (
          <RewardFields
            at="untimed.reward"
            measure={scored(read(draft, `${untimedGame}game.kind`)) ? "score" : "none"}
          />
        )}
      </Card>
    </>
  );
}
