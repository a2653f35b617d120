// Turns taps and keys into moves of link, and tells the view and the screen reader what came of them.

import { h } from "../../ui/dom.ts";
import { isForeign } from "../kit/dom.ts";
import { type Progress, type Table, type TableOptions, WALL } from "../kit/game.ts";
import type { Photo } from "../kit/orders.ts";
import { Stage } from "../kit/stage.ts";
import { loadPhoto } from "./photos.ts";
import { RING } from "./ring.ts";
import * as rules from "./rules.ts";
import type { Pair, View } from "./view.ts";
import { keysOf, WORDS, type Words } from "./words.ts";

/** A click this soon after a finger or mouse is its echo. Any other comes from assistive technology. */
const ECHO_MS = 600;
const NOTICE_MS = 1600;
/** A drawn shape, such as a heart, is laid on its side only to save its tiles from being smaller than this. */
const SMALLEST_SHAPED_CELL = 30;

export class LinkTable implements Table {
  readonly ready: Promise<void>;
  private readonly options: TableOptions;
  private readonly words: Words;
  private readonly stage: Stage<View>;
  private readonly view: View;
  private readonly notice: HTMLElement;
  private readonly hintButton?: HTMLElement;
  private photos: readonly Photo[] = [];
  private state: rules.State;
  private selected?: number;
  private hinted?: Pair;
  private noticeTimer = 0;

  constructor(host: HTMLElement, options: TableOptions) {
    const layout: rules.LinkBoard = options.layout;
    const words = WORDS[options.language];
    this.options = options;
    this.words = words;
    this.state = rules.start(layout);
    const photos = Promise.all(options.pictures.map(loadPhoto));
    this.ready = photos.then((loaded) => {
      this.photos = loaded;
    });
    this.stage = new Stage(host, options, {
      name: words.name,
      keys: keysOf(words, layout.hints),
      margin: layout.paths === "inside" ? 0.14 : RING,
      turnBelow: layout.cells.every((cell) => cell > 0) ? Number.POSITIVE_INFINITY : SMALLEST_SHAPED_CELL,
      controls: Boolean(layout.hints),
      photos,
    });
    this.view = this.stage.easel.view;
    this.notice = this.stage.tray.appendChild(h(".pg-notice", { "aria-hidden": "true" }));
    if (layout.hints) {
      this.hintButton = this.stage.button({}, () => this.askHint(), words.hint, h("small"));
      this.hintButton.classList.add("pg-hint");
      this.stage.controls.append(this.hintButton);
    }
    this.stage.grid.label(layout.cells.map((cell) => (cell > 0 ? words.faceDown : this.name(cell))));
    this.labelHint();
    this.listen();
  }

  warm(): Promise<void> {
    return this.stage.warm();
  }

  start(board: rules.LinkBoard, moves: readonly rules.LinkMove[]): Progress {
    this.state = rules.start(board);
    this.hinted = undefined;
    for (const move of moves) this.recall(move);
    this.view.reveal(this.state.cells);
    this.select(undefined);
    this.view.hint(this.hinted);
    this.stage.enter("playing");
    this.stage.grid.focus(
      Math.max(
        0,
        this.state.cells.findIndex((cell) => cell > 0),
      ),
    );
    return this.settle();
  }

  freeze(): void {
    this.stage.enter("frozen");
    this.select(undefined);
    this.labelHint();
  }

  show({ hint, a = -1, b = -1 }: rules.LinkMove): Progress {
    if (hint) this.spendHint();
    else this.match([a, b]);
    return this.settle();
  }

  destroy(): void {
    clearTimeout(this.noticeTimer);
    this.stage.destroy();
  }

  /** Repeats a move of a resumed game in silence. A hint that was paid for before the reload is still owed. */
  private recall({ hint, a = -1, b = -1 }: rules.LinkMove): void {
    const match = hint ? null : rules.match(this.state, a, b);
    if (match) this.advance([a, b], match);
    if (hint) this.spendHint();
  }

  /** A hint stands until one of its tiles goes or moves. */
  private advance(pair: Pair, { state, shifts }: rules.Match): void {
    this.state = state;
    if (shifts || this.hinted?.some((index) => pair.includes(index))) this.markHint(false);
  }

  private listen(): void {
    const { grid } = this.stage;
    let pointerAt = Number.NEGATIVE_INFINITY;
    // A tile answers to the press, not the release: that is quicker, and lets two thumbs overlap.
    grid.element.addEventListener("pointerdown", (event) => {
      pointerAt = event.timeStamp;
      if (event.button === 0) this.pick(grid.cellOf(event));
    });
    grid.element.addEventListener("pointerup", (event) => {
      pointerAt = event.timeStamp;
    });
    grid.element.addEventListener("click", (event) => {
      if (event.timeStamp - pointerAt > ECHO_MS) this.pick(grid.cellOf(event));
    });
    grid.element.addEventListener("keydown", (event) => {
      if (this.stage.playing && !isForeign(event) && this.press(event)) event.preventDefault();
    });
  }

  /** False for a key that means nothing here. */
  private press({ key, repeat }: KeyboardEvent): boolean {
    const { grid } = this.stage;
    if (key === "Enter" || key === " ") {
      if (!repeat) this.pick(grid.cursor);
    } else if (key === "Escape" && this.selected !== undefined) this.pick(this.selected);
    else if (key === "h" || key === "H") this.askHint();
    else return grid.navigate(key, (index) => this.picture(index) > 0);
    return true;
  }

  private pick(index: number | undefined): void {
    if (!this.stage.playing || index === undefined || this.picture(index) <= 0) return;
    const { words, selected } = this;
    const picked = words.selected(this.name(this.picture(index)));
    if (selected === undefined || selected === index) {
      this.select(selected === index ? undefined : index);
      this.stage.say(selected === index ? words.released : picked);
      this.options.onCue("select");
    } else if (this.match([selected, index])) {
      this.report({ a: selected, b: index });
    } else {
      const blocked = this.picture(selected) === this.picture(index);
      // The second tile stays picked: a player who has changed their mind loses no tap.
      this.select(index);
      this.view.refuse([selected, index]);
      if (blocked) this.notify(words.blocked);
      this.stage.say(`${blocked ? words.blocked : words.unequal} ${picked}`);
      this.options.onCue("wrong");
    }
  }

  private match(pair: Pair): boolean {
    const match = rules.match(this.state, ...pair);
    if (!match) return false;
    const { words } = this;
    const pairsLeft = match.state.cells.filter((cell) => cell > 0).length / 2;
    const news = [words.matched(this.name(this.picture(pair[0]))), words.left(pairsLeft)];
    this.advance(pair, match);
    this.select(undefined);
    this.view.match(pair, match);
    this.notify(match.shifts ? words.shuffled : "");
    this.stage.say([...news, match.shifts ? words.shuffled : ""].join(" "));
    this.options.onCue(match.shifts ? "shuffle" : "match");
    return true;
  }

  private askHint(): void {
    if (!this.stage.playing) return;
    // Asking again while a hint still stands repeats it for nothing.
    if (this.hinted) this.markHint(true);
    else if (this.spendHint()) {
      this.options.onCue("select");
      this.report({ hint: true });
    }
    if (!this.hinted) return;
    const { grid } = this.stage;
    const [a, b] = this.hinted;
    this.select(undefined);
    grid.focus(a);
    this.stage.say(this.words.hinted(this.name(this.picture(a)), grid.where(a), grid.where(b)));
  }

  private spendHint(): boolean {
    const state = rules.hint(this.state);
    if (!state) return false;
    this.state = state;
    this.markHint(true);
    return true;
  }

  private markHint(shown: boolean): void {
    this.hinted = shown ? (this.hinted ?? rules.findPair(this.state) ?? undefined) : undefined;
    this.view.hint(this.hinted);
  }

  private report(move: Omit<rules.LinkMove, "t">): void {
    this.options.onMove({ t: Math.floor(this.options.now()), ...move }, this.settle());
  }

  /** Brings the labels up to date with the state. */
  private settle(): Progress {
    const { cells, score, penaltyMs, over } = this.state;
    if (over) this.freeze();
    this.stage.grid.label(cells.map((cell) => this.name(cell)));
    this.labelHint();
    return { score, penaltyMs, over, canStop: over };
  }

  private labelHint(): void {
    const { hintButton, words } = this;
    if (!hintButton?.lastChild) return;
    const { hintsLeft, board } = this.state;
    const cost = board.hint_penalty_ms ? `${words.cost(board.hint_penalty_ms / 1000)}\n` : "";
    hintButton.lastChild.textContent = cost + words.hintsLeft(hintsLeft);
    hintButton.setAttribute("aria-disabled", `${!this.stage.playing || hintsLeft === 0}`);
  }

  private select(index: number | undefined): void {
    this.selected = index;
    this.view.select(index);
    this.stage.grid.select(index);
  }

  private notify(text: string): void {
    this.notice.textContent = text;
    clearTimeout(this.noticeTimer);
    if (text) this.noticeTimer = setTimeout(() => this.notify(""), NOTICE_MS);
  }

  private picture(index: number): number {
    return this.state.cells[index] ?? 0;
  }

  private name(cell: number): string {
    const { wall, empty, photo, arts } = this.words;
    if (cell <= 0) return cell === WALL ? wall : empty;
    return this.photos[cell - 1] ? photo(cell) : (arts[(cell - 1) % arts.length] as string);
  }
}
