import { t } from "../../../ui/staff/language.ts";
import { Select } from "../../../ui/staff/ui.tsx";
import { type Draft, read, write } from "./draft.ts";
import { Choice, GroupIssue, Lines, Text, useEditing, Whole } from "./fields.tsx";

const boardFields = ["preset", "rows", "cols", "pictures", "copies", "map"];
const ownBoards: Record<string, Draft> = {
  size: { rows: 6, cols: 6, pictures: 9, copies: 4 },
  map: { map: [".????.", "??????", "??##??", "??????", ".????."] },
};
const firstGames: Record<string, Draft> = {
  link: { kind: "link", preset: "sprint" },
  threes: { kind: "threes", rules: "classic", max_moves: 80 },
};

function Link({ at }: { at: string }) {
  const { draft, edit } = useEditing();
  const board = String(read(draft, `${at}.preset`) ?? (read(draft, `${at}.map`) ? "map" : "size"));
  function choose(choice: string) {
    const fields = ownBoards[choice] ?? { preset: choice };
    edit((old) => boardFields.reduce((next, name) => write(next, `${at}.${name}`, fields[name]), old));
  }
  const boards = {
    sprint: t("Sprint: 10 pairs", "冲刺：10 对"),
    easy: t("Easy: 20 pairs", "简单：20 对"),
    medium: t("Medium: 42 pairs", "中等：42 对"),
    hard: t("Hard: 42 pairs", "困难：42 对"),
    size: t("My own size", "自定义大小"),
    map: t("My own map", "自定义地图"),
  };
  const own = board in ownBoards;
  return (
    <>
      <Select label={t("Board", "棋盘")} value={board} options={boards} onChange={choose} />
      <Choice
        path={`${at}.paths`}
        label={t("Lines may run", "连线范围")}
        options={{
          "": t("As usual", "默认"),
          inside: t("Inside only", "仅棋盘内"),
          around: t("Outside too", "可绕外圈"),
        }}
      />
      <Whole path={`${at}.rows`} label={t("Rows", "行数")} applies={board === "size"} />
      <Whole path={`${at}.cols`} label={t("Columns", "列数")} applies={board === "size"} />
      <Whole path={`${at}.pictures`} label={t("Kinds of picture", "图案种数")} applies={own} />
      <Whole path={`${at}.copies`} label={t("Copies of each", "每种数量")} applies={own} />
      {own && (
        <Lines
          path={`${at}.map`}
          kind="code"
          label={t("Map (optional)", "地图（选填）")}
          hint={t(
            "One row a line: . empty, # wall, ? a random picture, A to Z that picture.",
            "每行一排：. 空位，# 墙，? 随机图案，A 到 Z 指定图案。",
          )}
        />
      )}
      <Whole path={`${at}.hints`} label={t("Hints", "提示次数")} placeholder="0" />
      <Text
        path={`${at}.hint_penalty`}
        label={t("Time added a hint", "每次提示加时")}
        placeholder="5s"
        applies={!!read(draft, `${at}.hints`)}
      />
    </>
  );
}

function Threes({ at }: { at: string }) {
  return (
    <>
      <Choice
        path={`${at}.rules`}
        label={t("Rules", "规则")}
        options={{ "": t("As usual", "默认"), classic: t("Classic", "经典"), simple: t("Simple", "简易") }}
      />
      <Whole path={`${at}.max_moves`} label={t("Most moves", "步数上限")} placeholder={t("No limit", "不限")} />
    </>
  );
}

export function GameFields({ at }: { at: string }) {
  const { draft, edit } = useEditing();
  const kind = read(draft, `${at}.kind`);
  return (
    <>
      <GroupIssue path={at} label={t("The game", "游戏")} />
      <div class="fields">
        <Choice
          path={`${at}.kind`}
          label={t("Game", "游戏")}
          options={{ link: t("Link: match pairs", "连连看"), threes: t("Threes: merge numbers", "小三传奇") }}
          onChange={(choice) => edit((old) => write(old, at, firstGames[choice]))}
        />
        {kind === "link" && <Link at={at} />}
        {kind === "threes" && <Threes at={at} />}
      </div>
    </>
  );
}
