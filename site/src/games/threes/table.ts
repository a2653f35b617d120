// Turns keys, swipes and buttons into moves of Threes, and tells the view and the screen reader what came of them.

import { h } from "../../ui/dom.ts";
import { isForeign } from "../kit/dom.ts";
import type { Progress, Table, TableOptions } from "../kit/game.ts";
import { Stage } from "../kit/stage.ts";
import { card, noteLearned, offerLesson } from "./lesson.ts";
import * as rules from "./rules.ts";
import { watchSwipes } from "./swipe.ts";
import type { View } from "./view.ts";
import { WORDS, type Words } from "./words.ts";

const BUTTONS = ["left", "up", "down", "right"] as const;

export class ThreesTable implements Table {
  readonly ready = Promise.resolve();
  private readonly options: TableOptions;
  private readonly words: Words;
  private readonly stage: Stage<View>;
  private readonly view: View;
  private readonly next: HTMLElement;
  private readonly movesLeft?: HTMLElement;
  private readonly buttons: readonly HTMLElement[];
  private state: rules.State;

  constructor(host: HTMLElement, options: TableOptions) {
    const layout: rules.ThreesBoard = options.layout;
    const words = WORDS[options.language];
    const stage = new Stage<View>(host, options, {
      name: words.name,
      keys: words.keys,
      margin: 0.1,
      turnBelow: 0,
      controls: true,
    });
    this.options = options;
    this.words = words;
    this.stage = stage;
    this.view = stage.easel.view;
    this.state = rules.start(layout);

    this.next = card(0, "?");
    if (layout.max_moves) this.movesLeft = h("b.pg-moves", {}, `${layout.max_moves}`);
    this.buttons = BUTTONS.map((direction) => {
      const label = { "aria-label": words.slide[direction], "aria-disabled": "true", "data-dir": direction };
      return stage.button(label, () => this.play(direction));
    });
    const moves = this.movesLeft && h("div", {}, words.movesLeft, this.movesLeft);
    const status = h(".pg-status", {}, h(".pg-next", {}, words.next, this.next), moves);
    stage.controls.append(status, h(".pg-pad", {}, this.buttons));
    stage.grid.label(layout.cells.map(() => words.faceDown));
    offerLesson(stage.tray, words);

    stage.listen("keydown", (event) => {
      if (stage.playing && !isForeign(event) && this.press(event)) event.preventDefault();
    });
    watchSwipes(
      stage,
      (drag) => stage.playing && this.view.pull(drag),
      (drag) => (drag ? this.play(drag.direction) : this.view.letGo()),
    );
  }

  warm(): Promise<void> {
    return this.stage.warm();
  }

  start(board: rules.ThreesBoard, moves: readonly rules.ThreesMove[]): Progress {
    this.state = moves.reduce((state, move) => rules.apply(state, move) ?? state, rules.start(board));
    this.view.reveal(this.state.cells);
    this.stage.enter("playing");
    this.stage.grid.element.focus({ preventScroll: true });
    this.read();
    return this.settle();
  }

  freeze(): void {
    this.stage.enter("frozen");
    this.view.letGo();
    this.labelButtons();
  }

  show({ dir }: rules.ThreesMove): Progress {
    this.move(dir);
    return this.settle();
  }

  destroy(): void {
    this.stage.destroy();
  }

  /** False for a key that means nothing here. */
  private press({ key, shiftKey, repeat }: KeyboardEvent): boolean {
    const direction = BUTTONS.find((name) => `arrow${name}` === key.toLowerCase());
    if (direction && shiftKey) this.stage.grid.navigate(key, () => true);
    // A held key would play faster than the server believes that a person can.
    else if (direction && !repeat) this.play(direction);
    else if (key === "r" || key === "R") this.read();
    else return direction !== undefined;
    return true;
  }

  private play(dir: rules.Direction): void {
    if (!this.stage.playing) return;
    const step = this.move(dir);
    if (step) {
      if (step.shifts.some(({ merges }) => merges)) noteLearned();
      const move: rules.ThreesMove = { t: Math.floor(this.options.now()), dir };
      this.options.onMove(move, this.settle());
    } else {
      this.view.refuse(dir);
      this.stage.say(this.words.stuck);
      this.options.onCue("wrong");
    }
  }

  private move(direction: rules.Direction): rules.Step | null {
    const step = rules.move(this.state, direction);
    if (!step) return null;
    const { words, stage } = this;
    const { cells, score, next, over } = step.state;
    const made = step.shifts.filter(({ merges }) => merges).map(({ to }) => cells[to] ?? 0);
    const news = [
      words.slid[direction],
      ...(made.length > 0 ? [words.made(made), words.score(score)] : []),
      words.entered(this.state.next, stage.grid.where(step.entry)),
      over ? words.over : words.coming(next),
    ];
    this.state = step.state;
    this.view.move(direction, step);
    stage.say(news.join(" "));
    this.options.onCue(made.length > 0 ? "match" : "move");
    return step;
  }

  /** Reads the whole board aloud. */
  private read(): void {
    const { words } = this;
    const names = this.names();
    const rows = [0, 1, 2, 3].map((row) => words.row(row + 1, names.slice(4 * row, 4 * row + 4)));
    this.stage.say([...rows, words.coming(this.state.next)].join(" "));
  }

  /** Brings the labels and controls up to date with the state. */
  private settle(): Progress {
    const { board, next, score, moves, over } = this.state;
    if (over) this.freeze();
    this.stage.grid.label(this.names());
    this.next.textContent = `${next}`;
    this.next.dataset.value = `${next}`;
    if (this.movesLeft) this.movesLeft.textContent = `${(board.max_moves ?? 0) - moves}`;
    this.labelButtons();
    return { score, penaltyMs: 0, over, canStop: moves > 0 };
  }

  private labelButtons(): void {
    BUTTONS.forEach((direction, index) => {
      const open = this.stage.playing && rules.slide(this.state.cells, direction).length > 0;
      this.buttons[index]?.setAttribute("aria-disabled", `${!open}`);
    });
  }

  private names(): string[] {
    return this.state.cells.map((value) => (value > 0 ? `${value}` : this.words.empty));
  }
}
