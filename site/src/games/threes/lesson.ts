// The rules in three pictures, shown over the face-down board until the player has made a first merge.

import { h } from "../../ui/dom.ts";
import type { Words } from "./words.ts";

const KEY = "playoff.threes.learned";

export const card = (value: number, face = `${value}`) => h("b.pg-card", { "data-value": `${value}` }, face);

function hasLearned(): boolean {
  try {
    return localStorage.getItem(KEY) !== null;
  } catch {
    return false;
  }
}

export function noteLearned(): void {
  try {
    localStorage.setItem(KEY, "1");
  } catch {
    // Where storage is blocked, the lesson is simply shown each time.
  }
}

export function offerLesson(parent: Element, t: Words): void {
  if (hasLearned()) return;
  const sum = (a: number, b: number) => h("div", { "aria-hidden": "true" }, card(a), "+", card(b), "=", card(a + b));
  parent.append(
    h(
      ".pg-lesson",
      {},
      h("p.pg-swipe", {}, t("lessonSwipe")),
      sum(1, 2),
      h("p", {}, t("lessonSmall")),
      sum(3, 3),
      h("p", {}, t("lessonEqual")),
    ),
  );
}
