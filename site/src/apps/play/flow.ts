// Which view follows which: landing, game, result, claim, coupon, and what to do when a step is refused.

import type { Problem } from "../../api/client.ts";
import { missedTier, pays } from "../../api/prize.ts";
import type { Coupon, Lead, Reward } from "../../api/shopper.ts";
import type { Discount } from "../../i18n/format.ts";
import { rewriteAddress } from "../../ui/address.ts";
import type { Child } from "../../ui/dom.ts";
import { GameScreen } from "./game-screen.ts";
import { tellCoupon } from "./host.ts";
import { pause } from "./retry.ts";
import type { Outcome, Round, StartOptions } from "./saved.ts";
import { isBadToken, type Session } from "./session.ts";
import type { Shell, View } from "./shell.ts";
import { couponView, loadQr } from "./views/coupon.ts";
import { landing } from "./views/landing.ts";
import { type LeadDraft, leadForm } from "./views/lead.ts";
import { type NoticeName, notice, noticeFor } from "./views/notice.ts";
import { type Actions, confetti, type ViewContext } from "./views/parts.ts";
import { result } from "./views/result.ts";

/** Lets the last move be seen, and keeps a last hurried tap from landing on a button of the next view. */
const lastMoveMs = 550;
/** How often a closed campaign is asked whether it has opened. */
const recheckMs = 20_000;
/** How long a saved game or prize waits for the server's word before it is shown as it was saved. */
const refreshTimeoutMs = 2000;

const couponInAddress = () => new URLSearchParams(location.hash.slice(1)).get("coupon");

export class Flow {
  private readonly session: Session;
  private readonly shell: Shell;
  private readonly gameScreen: GameScreen;
  private readonly draft: LeadDraft = { value: "", consent: false };
  private busy = false;
  /** What the notice on screen would try again. */
  private retry?: () => void;
  /** Brings the view on screen up to date, if it can go stale. */
  private update?: () => void;

  private readonly actions: Actions = {
    home: () => this.home(),
    start: (options) => this.start(options),
    accept: (outcome) => this.accept(outcome),
    claim: (outcome, lead) => this.claim(outcome, lead),
    openCoupon: (token) => this.openCoupon(token),
    signOut: () => {
      this.session.customer.forget();
      location.reload();
    },
  };

  constructor(session: Session, shell: Shell) {
    this.session = session;
    this.shell = shell;
    this.gameScreen = new GameScreen(session, shell);
  }

  /** Picks up wherever the shopper was. */
  async begin(): Promise<void> {
    const { session, shell } = this;
    addEventListener("online", () => shell.view === "notice" && this.retry?.());
    // A tab may be picked up again hours later, when stock and plays have changed.
    document.addEventListener("visibilitychange", () => document.hidden || this.busy || this.update?.());
    addEventListener("hashchange", () => {
      const token = couponInAddress();
      if (token) void this.openCoupon(token);
    });
    const token = couponInAddress();
    if (token) return this.openCoupon(token);
    const { round, last } = session.saved;
    const looksExpired = [last, ...session.wins].some((each) => Date.parse(each?.expires_at ?? "") <= Date.now());
    if (looksExpired && !round) await this.refreshBriefly();
    const latest = session.saved.last;
    if (round || !latest || latest.closed || session.unanswered) return this.home();
    this.showResult(latest);
    await this.recheck(latest);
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
      this.show(obstacle ? "notice" : "landing", (context) => {
        if (obstacle) return notice(obstacle, context.words, { context });
        // The game measures its host, which is in the page only once this view has been drawn.
        void Promise.resolve().then(() => this.gameScreen.mount(context.campaign.levels[0].game));
        return landing(context, this.gameScreen.host.element);
      });
      this.update = () => this.watch(showHome, true);
    };
    showHome();
    void this.watch(showHome);
  }

  /** Why no game can be started now, if so. */
  private obstacle(): NoticeName | undefined {
    const { campaign, allowance, customer, unanswered } = this.session;
    if (campaign.status !== "open") return campaign.resets_at ? "coupons_per_day" : campaign.status;
    if (customer.refused) return "login_expired";
    return allowance.plays_left === 0 && !campaign.preview && !unanswered ? "plays_per_day" : undefined;
  }

  /** Asks how the shopper stands, tells the page around of their coupons, and shows one whose claim had no reply. */
  private async refresh(always?: boolean): Promise<void> {
    const { session } = this;
    const found = await session.refresh(always);
    if (found) tellCoupon(found, session.campaign, false);
    for (const coupon of session.allowance.coupons ?? []) tellCoupon(coupon, session.campaign, true);
    // A view that can go stale is one where nothing is under way.
    if (found && this.update && !this.busy) this.showCoupon(found);
  }

  private refreshBriefly(): Promise<void> {
    return Promise.race([this.refresh(), pause(refreshTimeoutMs)]);
  }

  /** Keeps the home view true to the server, and opens the game by itself when a closed campaign opens. */
  private async watch(showHome: () => void, always?: boolean): Promise<void> {
    const { session, shell } = this;
    const state = () => JSON.stringify([session.campaign, session.allowance, session.saved]);
    const layout = () => JSON.stringify([this.obstacle(), session.campaign.levels[0].game]);
    // Taking a turn ends an earlier watch of the same view.
    let turn = ++shell.turn;
    for (let refresh = this.refresh(always); ; refresh = session.refreshCampaign()) {
      const [before, shown] = [state(), layout()];
      await refresh;
      if (shell.turn !== turn) return;
      if (layout() !== shown) showHome();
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
    const { session, gameScreen } = this;
    // Another tab may have started a game, or played this level, since this view was drawn.
    if (session.saved.round || (options.after && options.after !== session.onward?.after)) return this.home();
    this.update = undefined;
    this.shell.feedback.wake();
    const passed = options.after ? session.saved.last : undefined;
    try {
      const mounted = await gameScreen.open({
        level: (passed?.level ?? 0) + 1,
        mode: options.mode,
        stage: passed?.next_stage,
      });
      // The server's clock starts with the deal, so this comes first.
      await mounted.prepare();
      await this.play(await session.start(options));
    } catch (error) {
      const problem = error as Problem;
      if (problem.transient === false) await this.refresh(true);
      // The home view says best why no game can be started, and offers what there is instead.
      const explained = this.obstacle() ?? !pays(session.campaign, options.mode);
      if (problem.transient === false && explained) this.home();
      else this.refuse(problem, () => this.start(options));
    }
  }

  private async resume(saved: Round): Promise<void> {
    const { session, gameScreen } = this;
    this.update = undefined;
    // The phone's clock may have changed since the game was saved. A finished log needs no clock, and must not wait.
    const refreshed = this.refreshBriefly();
    await Promise.all([gameScreen.open(saved, Math.max(0, Date.now() - saved.startedAt)), saved.stopped || refreshed]);
    const { round } = session.saved;
    if (round) await this.play(round);
    else this.home();
  }

  private async play(round: Round): Promise<void> {
    const finished = await this.gameScreen.run(round);
    if (finished) return this.finish(finished);
    this.session.forget("round");
    this.home();
  }

  private async finish(round: Round): Promise<void> {
    const { session } = this;
    try {
      const [outcome] = await Promise.all([session.finish(round), pause(lastMoveMs)]);
      this.showResult(outcome, missedTier(session.stage(outcome), outcome));
      if (outcome.reward && !session.full) this.celebrate();
      void loadQr();
      // The view may also offer an earlier prize or another game, and either may have gone meanwhile.
      if (outcome.sold_out || outcome.level > 1 || session.wins.some(({ result }) => result !== outcome.result)) {
        void this.recheck(outcome);
      }
    } catch (error) {
      this.refuse(error as Problem, () => this.whileBusy(() => this.finish(round)));
    }
  }

  /** Brings the result on screen up to date, unless the shopper has moved on. */
  private async recheck(outcome: Outcome): Promise<void> {
    const { session, shell } = this;
    const { turn } = shell;
    await this.refresh();
    if (shell.turn !== turn || this.busy) return;
    const now = session.current(outcome);
    if (now && !now.closed && now.reward?.tier === outcome.reward?.tier) shell.redraw();
    else this.showResult(outcome, missedTier(session.stage(outcome), now ?? outcome));
  }

  /** Shows a result as it is now known. One whose play has given a coupon shows that. */
  private showResult(outcome: Outcome, lost?: Discount | null): void {
    const { session } = this;
    const now = session.current(outcome);
    const coupon = session.coupons.find(({ code }) => code === now?.code);
    if (now && !now.closed) {
      this.show("result", (context) => result(context, session.current(now) ?? now, lost));
      this.update = () => this.recheck(now);
    } else if (coupon) {
      this.showCoupon(coupon);
    } else {
      this.home();
    }
  }

  private accept(outcome: Outcome): void {
    const { lead } = outcome;
    if (lead) this.show("lead", (context) => leadForm(context, outcome, lead, this.draft));
    else void this.claim(outcome);
  }

  private claim(outcome: Outcome, lead?: Lead): Promise<void> {
    return this.whileBusy(async () => {
      // Another tab may have won something better since this prize was offered.
      const { offers } = this.session;
      if (offers[0] && !offers.some(({ result }) => result === outcome.result)) return this.showResult(offers[0]);
      try {
        const coupon = await this.session.claim(outcome, lead);
        tellCoupon(coupon, this.session.campaign, false);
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
    const again = () => this.claim(outcome, lead);
    if (problem.transient) return this.refuse(problem, again);
    if (members.reason === "paused") return this.showNotice("claim_paused", again);
    await this.refresh(true);
    const now = session.current(outcome) ?? outcome;
    if (members.reason === "lead" || (lead && code === "invalid_request")) {
      const sameForm = lead && now.lead && now.lead.field in lead;
      this.draft.error = !sameForm ? undefined : code === "invalid_request" ? now.lead?.field : "taken";
      return now.lead && now.reward ? this.accept(now) : this.showResult(now);
    }
    if (code === "reward_changed" || code === "sold_out" || members.reason === "coupons_per_day") {
      // The claim's own word outranks the standing, which may be a moment behind.
      const { reward = null, resets_at } = members as { reward?: Reward; resets_at?: string };
      session.revalue([outcome.result], [{ reward, sold_out: !reward, resets_at, lead: now.lead }]);
      return this.showResult(now, outcome.reward);
    }
    if (now.code) return this.showResult(now);
    if (isBadToken(problem) || code === "already_claimed")
      session.revalue([outcome.result], [{ reward: null, closed: true }]);
    this.refuse(problem, again);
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
    this.show("coupon", (context) => couponView(context, coupon), `coupon=${coupon.token}`);
    if (coupon.token) this.update = () => this.openCoupon(coupon.token);
  }

  private refuse(problem: Problem, retry: () => void): void {
    const { session } = this;
    const name = noticeFor(problem);
    if (name === "failed") console.error(problem);
    if (name === "plays_per_day") {
      session.allowance = { ...session.allowance, plays_left: 0, resets_at: problem.members.resets_at as string };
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
    this.show("notice", (context) => notice(name, context.words, { context, retry, back }), hash);
    this.retry = retry;
  }

  private show(view: View, draw: (context: ViewContext) => Child, hash = ""): void {
    const { session, shell, actions } = this;
    this.retry = this.update = undefined;
    if (view !== "landing") this.gameScreen.host.clear();
    rewriteAddress((url) => {
      url.hash = hash;
    });
    shell.show(view, () => draw({ session, campaign: session.campaign, words: shell.words, actions }));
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
