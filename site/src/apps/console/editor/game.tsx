import type { Control, GameFields } from "../../../games/kit/settings-form.ts";
import { Select } from "../../../ui/staff/controls.tsx";
import { named, translate } from "../../../ui/staff/language.ts";
import { gameKinds, settingsOf } from "../games.ts";
import { t } from "../words.ts";
import { read, write } from "./draft.ts";
import { Choice, GroupIssue, Integer, Lines, Text, useEditing } from "./fields.tsx";

function GameControl({ at, control }: { at: string; control: Control }) {
  const { edit } = useEditing();
  if (control.type === "preset") {
    const choose = (option: string) =>
      edit((old) =>
        Object.entries(control.fields(option)).reduce(
          (next, [name, value]) => write(next, `${at}.${name}`, value),
          old,
        ),
      );
    return <Select label={control.label} value={control.value} options={control.options} onChange={choose} />;
  }
  const { type, field, options = {}, ...rest } = control;
  const props = { ...rest, path: `${at}.${field}` };
  if (type === "integer") return <Integer {...props} />;
  if (type === "text") return <Text {...props} />;
  if (control.applies === false) return null;
  return type === "lines" ? <Lines {...props} kind="code" /> : <Choice {...props} options={options} />;
}

/** The choice of game, and the chosen game's own controls. */
export function GameForm({ at }: { at: string }) {
  const { draft, edit } = useEditing();
  const settings = settingsOf(read(draft, `${at}.kind`));
  return (
    <>
      <GroupIssue path={at} label={t("editor.game")} />
      <div class="fields">
        <Choice
          path={`${at}.kind`}
          label={t("editor.gameLabel")}
          options={Object.fromEntries(gameKinds.map((kind) => [kind, named("game.option", kind)]))}
          onChange={(kind) => edit((old) => write(old, at, { kind, ...settingsOf(kind)?.defaults }))}
        />
        {settings?.controls(read(draft, at) as GameFields, translate).map((control) => (
          <GameControl key={control.label} at={at} control={control} />
        ))}
      </div>
    </>
  );
}
