// Which view follows which: landing, game, result, claim, coupon, and what to do when a step is refused.
import { rewriteAddress } from "../common/address.ts";
import type { Problem } from "../common/api.ts";
import type { Child } from "../common/dom.ts";
import type { Coupon, Lead, Reward } from "../common/shopper.ts";
import { Arena } from "./arena.ts";
import { tellHost } from "./host.ts";
import { pause } from "./retry.ts";
import { isBadToken, type Outcome, type Round, type Session, type StartOptions } from "./session.ts";
import type { Shell, View } from "./shell.ts";
import type { NoticeName } from "./texts.ts";
import { couponView, loadQr, permanentAddress } from "./views/coupon.ts";
import { landing } from "./views/landing.ts";
import { type LeadDraft, leadForm } from "./views/lead.ts";
import { notice, noticeFor } from "./views/notice.ts";
import { type Actions, confetti, type Scene } from "./views/parts.ts";
import { result } from "./views/result.ts";

/** Lets the last move be seen, and keeps a last hurried tap from landing on a button of the next view. */
const lastMoveMs = 550;
/** How often a closed campaign is asked whether it has opened. */
const recheckMs = 20_000;

const couponInAddress = () => new URLSearchParams(location.hash.slice(1)).get("coupon");

export class Flow {
  private readonly session: Session;
  private readonly shell: Shell;
  private readonly arena: Arena;
  private readonly draft: LeadDraft = { value: "", consent: false };
  private busy = false;
  /** What the notice on screen would try again. */
  private retry?: () => void;

  private readonly actions: Actions = {
    home: () => this.home(),
    start: (options) => this.start(options),
    accept: (outcome) => this.accept(outcome),
    claim: (outcome, lead) => this.claim(outcome, lead),
    openCoupon: (token) => this.openCoupon(token),
  };

  constructor(session: Session, shell: Shell) {
    this.session = session;
    this.shell = shell;
    this.arena = new Arena(session, shell);
  }

  /** Picks up wherever the shopper was. */
  async begin(): Promise<void> {
    const { session, shell } = this;
    addEventListener("online", () => shell.view === "notice" && this.retry?.());
    addEventListener("hashchange", () => {
      const token = couponInAddress();
      if (token) void this.openCoupon(token);
    });
    const { round, last } = session.saved;
    const token = couponInAddress();
    if (token) await this.openCoupon(token);
    else if (round) await this.resume(round);
    else if (last) await this.resumeResult(last);
    else this.home();
  }

  private home(): void {
    const { session } = this;
    if (session.saved.round) {
      void this.resume(session.saved.round);
      return;
    }
    if (!session.onward) session.forget("last");
    const showHome = () => {
      const obstacle = this.obstacle();
      if (obstacle) return this.show("notice", (scene) => notice(obstacle, scene.voice, { scene }));
      this.show("landing", (scene) => {
        // The table measures its host, which is in the page only once this view has been drawn.
        void Promise.resolve().then(() => this.arena.prepare(scene.campaign.levels[0].game));
        return landing(scene, this.arena.tabletop.element);
      });
    };
    showHome();
    void this.watch(showHome);
  }

  /** Why no game can be started now, if so. */
  private obstacle(): NoticeName | undefined {
    const { campaign, allowance } = this.session;
    if (campaign.status !== "open") return campaign.status;
    return allowance.plays_left === 0 && !campaign.preview ? "plays_per_day" : undefined;
  }

  /** Keeps the home view true to the server, and opens the game by itself when a closed campaign opens. */
  private async watch(showHome: () => void): Promise<void> {
    const { session, shell } = this;
    const state = () => JSON.stringify([session.campaign, session.allowance, session.full, session.customer.token]);
    let { turn } = shell;
    for (let refresh = session.refreshPlayer(); ; refresh = session.refreshCampaign()) {
      const [before, obstacle] = [state(), this.obstacle()];
      await refresh;
      if (shell.turn !== turn) return;
      if (this.obstacle() !== obstacle) showHome();
      else if (state() !== before) shell.redraw();
      turn = shell.turn;
      const { status, starts_at } = session.campaign;
      if (status !== "not_started" && status !== "paused") return;
      const opensSoon = Math.abs(Date.parse(starts_at ?? "") - Date.now()) < recheckMs * 2;
      // The spread keeps a waiting crowd from asking in the same instant.
      await pause((opensSoon ? 2000 : recheckMs) + Math.random() * 1000);
      if (shell.turn !== turn) return;
    }
  }

  private async start(options: StartOptions = {}): Promise<void> {
    const { session, arena } = this;
    this.shell.feedback.wake();
    const level = options.after ? (session.saved.last?.level ?? 0) + 1 : 1;
    // Stock may have run out since the page loaded, and the counter must not offer what has gone.
    void session.refreshCampaign();
    try {
      const table = await arena.open({ level, mode: options.mode });
      // The server's clock starts with the deal, so this comes first.
      await table.warm();
      const round = await session.start(options);
      // Saving a large board and showing it are too much for one task on a slow phone.
      await pause(0);
      await this.play(round);
    } catch (error) {
      this.refuse(error as Problem, () => this.start(options));
    }
  }

  private async resume(round: Round): Promise<void> {
    void this.session.refreshPlayer();
    await this.arena.open(round, Math.max(0, Date.now() - round.startedAt));
    await this.play(round);
  }

  private async play(round: Round): Promise<void> {
    const finished = await this.arena.run(round);
    if (finished) return this.finish(finished);
    this.session.forget("round");
    this.home();
  }

  private async finish(round: Round): Promise<void> {
    const { session } = this;
    try {
      const [outcome] = await Promise.all([session.finish(round), pause(lastMoveMs)]);
      this.showResult(outcome);
      if (outcome.reward && !session.full) this.celebrate();
      void loadQr();
    } catch (error) {
      this.refuse(error as Problem, () => this.whileBusy(() => this.finish(round)));
    }
  }

  /** Shows a saved result at once, then with the plays that are left. */
  private async resumeResult(outcome: Outcome): Promise<void> {
    this.showResult(outcome);
    const { turn } = this.shell;
    await this.session.refreshPlayer();
    if (this.shell.turn === turn && !this.busy) this.shell.redraw();
  }

  private showResult(outcome: Outcome, lost?: Reward | null): void {
    this.show("result", (scene) => result(scene, outcome, lost));
  }

  private accept(outcome: Outcome): void {
    if (this.session.campaign.lead) this.show("lead", (scene) => leadForm(scene, outcome, this.draft));
    else void this.claim(outcome);
  }

  private claim(outcome: Outcome, lead?: Lead): Promise<void> {
    return this.whileBusy(async () => {
      try {
        const coupon = await this.session.claim(outcome, lead);
        const { token: _, ...shared } = coupon;
        tellHost({ playoff: "coupon", coupon: { ...shared, url: permanentAddress(coupon) } }, this.session.campaign);
        this.showCoupon(coupon);
        this.celebrate();
      } catch (error) {
        await this.refuseClaim(error as Problem, outcome, lead);
      }
    });
  }

  private async refuseClaim(problem: Problem, outcome: Outcome, lead?: Lead): Promise<void> {
    const { session } = this;
    const { code, members } = problem;
    if (lead && (code === "invalid_request" || members.reason === "lead")) {
      this.draft.error = code === "invalid_request" ? session.campaign.lead?.field : "taken";
      return this.accept(outcome);
    }
    if (code === "reward_changed" || code === "sold_out" || code === "no_reward") {
      await session.refreshCampaign();
      return this.showResult(session.revalue(outcome, (members.reward as Reward | undefined) ?? null), outcome.reward);
    }
    if (members.reason === "paused") return this.showNotice("claim_paused", () => this.claim(outcome, lead));
    if (isBadToken(problem) || code === "already_claimed") session.revalue(outcome, null);
    this.refuse(problem, () => this.claim(outcome, lead));
  }

  /** Shows a saved coupon at once, then as the server has it: it may have been used since. */
  private async openCoupon(token: string): Promise<void> {
    const { session, shell } = this;
    const saved = session.coupons.find((coupon) => coupon.token === token);
    if (saved) this.showCoupon(saved);
    const { turn } = shell;
    try {
      const coupon = await session.view(token);
      if (shell.turn === turn && coupon.status !== saved?.status) this.showCoupon(coupon);
    } catch (error) {
      if (saved || shell.turn !== turn) return;
      const problem = error as Problem;
      if (problem.transient) this.refuse(problem, () => this.openCoupon(token));
      else this.showNotice("not_found");
    }
  }

  private showCoupon(coupon: Coupon): void {
    this.show("coupon", (scene) => couponView(scene, coupon), `coupon=${coupon.token}`);
  }

  private refuse(problem: Problem, retry: () => void): void {
    const { session } = this;
    const name = noticeFor(problem);
    if (name === "failed") console.error(problem);
    if (name === "plays_per_day") {
      session.allowance = { plays_left: 0, resets_at: problem.members.resets_at as string };
      this.home();
    } else {
      this.showNotice(name, problem.transient ? retry : undefined);
    }
  }

  private showNotice(name: NoticeName, retry?: () => void): void {
    // A coupon's address stays while it can be tried again.
    const hash = retry ? location.hash : "";
    // There is no way back from a finished game that has yet to be sent.
    const back = retry && this.session.saved.round ? undefined : this.actions.home;
    this.show("notice", (scene) => notice(name, scene.voice, { scene, retry, back }), hash);
    this.retry = retry;
  }

  private show(view: View, draw: (scene: Scene) => Child, hash = ""): void {
    const { session, shell, actions } = this;
    this.retry = undefined;
    if (view !== "landing") this.arena.tabletop.clear();
    rewriteAddress((url) => {
      url.hash = hash;
    });
    shell.show(view, () => draw({ session, campaign: session.campaign, voice: shell.voice, actions }));
  }

  /** Runs a step while the view's buttons show that they are waiting, and ignores a second press. */
  private async whileBusy(step: () => Promise<void>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    const buttons = Array.from(document.querySelectorAll<HTMLButtonElement>("main button"));
    for (const button of buttons) button.disabled = true;
    await step();
    this.busy = false;
  }

  private celebrate(): void {
    this.shell.feedback.play("win");
    const paper = document.body.appendChild(confetti());
    setTimeout(() => paper.remove(), 3300);
  }
}
