import { Button, Card } from "../../../ui/staff/ui.tsx";
import { settingsOf } from "../games.ts";
import { t } from "../words.ts";
import { type Draft, read, readList, write } from "./draft.ts";
import { Toggle, useEditing } from "./fields.tsx";
import { GameForm } from "./game.tsx";
import { RewardFields } from "./reward.tsx";
import { levelPrefixes, newTier } from "./tiers.ts";

function addLevel(draft: Draft): Draft {
  const { game, reward, ...rest } = draft;
  const levels = draft.levels ? readList(draft, "levels") : [{ game, reward }];
  const last = levels[levels.length - 1] as Draft;
  return { ...rest, levels: [...levels, { game: last.game, reward: { tiers: [newTier(draft)] } }] };
}

export function Stages() {
  const { draft, edit } = useEditing();
  const prefixes = levelPrefixes(draft);
  const several = prefixes.length > 1;
  const untimedGame = read(draft, "untimed.game") ? "untimed." : (prefixes[0] ?? "");
  const measureOf = (prefix: string) => settingsOf(read(draft, `${prefix}game.kind`))?.measure;
  return (
    <>
      {prefixes.map((prefix, index) => (
        <Card
          key={prefix}
          title={several ? t("common.level", { level: index + 1 }) : t("editor.gameAndPrizes")}
          aside={
            <div class="row">
              {several && (
                <Button
                  once
                  kind="quiet small danger"
                  onClick={() => edit((old) => write(old, `levels[${index}]`, undefined))}
                >
                  {t("editor.removeThisLevel")}
                </Button>
              )}
              {index === prefixes.length - 1 && (
                <Button kind="quiet small" onClick={() => edit(addLevel)}>
                  {t("editor.addLevel")}
                </Button>
              )}
            </div>
          }
        >
          <GameForm at={`${prefix}game`} />
          <RewardFields at={`${prefix}reward`} measure={measureOf(prefix) ?? "none"} />
        </Card>
      ))}
      <Card title={t("common.untimedMode")}>
        <Toggle
          path="untimed"
          on={{ reward: { tiers: [newTier(draft)] } }}
          label={t("editor.offerUntimed")}
          hint={t("editor.untimedHint")}
        />
        {untimedGame === "untimed." && <GameForm at="untimed.game" />}
        {draft.untimed && (
          <RewardFields at="untimed.reward" measure={measureOf(untimedGame) === "score" ? "score" : "none"} />
        )}
      </Card>
    </>
  );
}
