// A game in play: its clock, its counter and its log, from the face-down board to the last move.

import { prizeAt, tooLate } from "../../api/prize.ts";
import type { Reward } from "../../api/shopper.ts";
import type { Board, Progress, Table } from "../../games/kit/game.ts";
import { type Child, fill, h } from "../../ui/dom.ts";
import { palette } from "../../ui/theme.ts";
import type { Place, Round } from "./saved.ts";
import type { Session } from "./session.ts";
import type { Shell } from "./shell.ts";
import { gameOf, Tabletop } from "./tabletop.ts";
import { Counter, read } from "./views/counter.ts";

const sureForMs = 3000;
/** A timer rather than every frame: the page then draws a frame only when a figure has changed. */
const tickMs = 20;

/**
 * Milliseconds since the board appeared. The steady clock stops while a phone sleeps and the wall clock can be set
 * back, so the later of the two is the one that agrees with the server.
 */
function clockOf({ startedAt, moves }: Round): () => number {
  let latest = Math.max(Date.now() - startedAt, moves[moves.length - 1]?.t ?? 0);
  const origin = performance.now() - latest;
  return () => {
    latest = Math.max(latest, Math.floor(performance.now() - origin), Date.now() - startedAt);
    return latest;
  };
}

export class Arena {
  readonly tabletop = new Tabletop();
  private readonly session: Session;
  private readonly shell: Shell;
  private readonly counter = new Counter();
  private readonly caption = h("p.caption");
  private readonly exit = h(".exit");
  // What the session has saved is too slow to read at every tick.
  private forFun = false;
  private kept?: Reward | null;

  constructor(session: Session, shell: Shell) {
    this.session = session;
    this.shell = shell;
  }

  /** Lays a board face down on the tabletop. */
  prepare(layout: Board): Table {
    return this.tabletop.prepare(this.look(layout));
  }

  /** Shows the game's own layout while the board is being dealt, so that nothing moves once the clock runs. */
  async open(place: Place, elapsedMs = 0): Promise<Table> {
    const { game } = this.session.stage(place);
    this.noteStanding();
    this.shell.show("dealing", () => this.draw(game));
    this.count(place, elapsedMs, { score: 0, penaltyMs: 0 });
    this.caption.textContent = this.shell.voice.t.dealing;
    fill(this.exit);
    const table = this.prepare(game);
    await table.ready;
    return table;
  }

  /** Runs a round on the open arena. Resolves with its finished log, or with nothing if the player gives up. */
  run(dealt: Round): Promise<Round | undefined> {
    const { session, shell } = this;
    const { t } = shell.voice;
    const { levels = 1 } = dealt;
    this.noteStanding();
    const stage = session.stage(dealt);
    const now = clockOf(dealt);
    let round = dealt;
    let progress: Progress;
    let timer = 0;
    let late = false;

    return new Promise((resolve) => {
      const end = (finished?: Round) => {
        clearTimeout(timer);
        table.freeze();
        fill(this.exit);
        if (finished) {
          this.count(round, round.moves[round.moves.length - 1]?.t ?? 0, progress);
          this.caption.textContent = t.checking;
          shell.mark("checking");
        }
        resolve(finished);
      };
      const stop = () => end(round);
      const tick = () => {
        const ms = now();
        this.count(round, ms, progress);
        if (!late && !this.forFun && tooLate(stage, ms + progress.penaltyMs)) {
          late = true;
          this.markTimeUp(() => end());
        }
        // A score changes only with a move, and an untimed game has nothing that ticks.
        if (!stage.scored && !round.mode) timer = setTimeout(tick, tickMs);
      };
      const worthKeeping = ({ canStop, score }: Progress) => canStop && prizeAt(stage, 0, score) !== undefined;
      const offerExit = () => fill(this.exit, worthKeeping(progress) ? this.stopButton(stop) : this.giveUpButton(end));

      // A game that an earlier release saved has no stage of its own, and the campaign may have another game by now.
      const same = (["kind", "rows", "cols"] as const).every((field) => stage.game[field] === dealt.board[field]);
      const table = this.tabletop.take(this.look(same ? stage.game : dealt.board), {
        now,
        onCue: (cue) => shell.feedback.play(cue),
        onMove: (move, next) => {
          const before = progress;
          progress = next;
          round = { ...round, moves: [...round.moves, move] };
          session.save(round);
          if (next.over) return end(round);
          if (worthKeeping(next) !== worthKeeping(before)) offerExit();
          if (stage.scored) this.markScore(round, before.score, next);
        },
      });

      shell.mark("playing");
      this.caption.textContent = levels > 1 && !round.mode ? t.levelOf(round.level, levels) : "";
      progress = table.start(round.board, round.moves);
      if (progress.over || round.stopped) return end(round);
      offerExit();
      tick();
    });
  }

  private noteStanding(): void {
    this.forFun = this.session.full;
    this.kept = this.session.offers[0]?.reward;
  }

  private draw(game: Board): Child {
    const { name } = gameOf(game).describe(game, this.shell.voice.language);
    const square = Math.abs(game.rows - game.cols) <= 1;
    return h(
      square ? ".arena.square" : ".arena",
      {},
      h("h1.unseen", {}, name),
      this.counter.element,
      this.tabletop.element,
      h(".controls", {}, this.shell.toggles(), this.caption, this.exit),
    );
  }

  private look(layout: Board) {
    const { campaign, client } = this.session;
    const pictures = (campaign.brand.tiles ?? []).map(client.picture);
    return { layout, pictures, language: this.shell.voice.language, accent: palette(campaign.brand).brand };
  }

  private count(place: Place, ms: number, { score, penaltyMs }: Pick<Progress, "score" | "penaltyMs">): void {
    const { campaign } = this.session;
    const stage = this.session.stage(place);
    const { forFun, kept } = this;
    const standing = { campaign, stage, timed: !place.mode, forFun, kept, ms: ms + penaltyMs, score };
    this.counter.show(read(standing, this.shell.voice));
  }

  /** Shows a new score, and marks the moment when it reaches a better prize. */
  private markScore(place: Place, before: number, progress: Progress): void {
    const { session, shell } = this;
    this.count(place, 0, progress);
    const prize = prizeAt(session.stage(place), 0, progress.score);
    if (this.forFun || prize === prizeAt(session.stage(place), 0, before)) return;
    shell.say(shell.voice.t.reached(shell.voice.prize(prize, session.campaign)));
    shell.feedback.play("win");
  }

  /** The board may still be cleared, but a player who holds a prize is shown the way back to it. */
  private markTimeUp(leave: () => void): void {
    const { session, shell, kept } = this;
    const { t } = shell.voice;
    shell.say(`${t.timeUp}. ${kept ? t.youKeep(shell.voice.prize(kept, session.campaign)) : t.noPrize}`);
    if (kept) fill(this.exit, this.stopButton(leave));
  }

  private stopButton(click: () => void): HTMLElement {
    return h("button.tool.keep", { type: "button", "data-action": "stop", click }, this.shell.voice.t.stop);
  }

  /** It takes two taps, because it sits beside a board that is being tapped in a hurry. */
  private giveUpButton(giveUp: () => void): HTMLElement {
    const { t } = this.shell.voice;
    const click = () => {
      if (button.textContent === t.giveUpSure) return giveUp();
      button.textContent = t.giveUpSure;
      this.shell.say(t.giveUpSure);
      setTimeout(() => fill(button, t.giveUp), sureForMs);
    };
    const button = h("button.tool", { type: "button", "data-action": "give-up", click }, t.giveUp);
    return button;
  }
}
