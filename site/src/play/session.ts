// One shopper's dealings with one campaign: every request, and all that is remembered between visits.
import type { Client, Problem } from "../common/api.ts";
import type { Campaign, Coupon, Lead, Me, Play, Result, Reward, Stage } from "../common/shopper.ts";
import type { Move } from "../games/game.ts";
import { Customer } from "./customer.ts";
import { Memory } from "./memory.ts";
import { send } from "./retry.ts";

/** A game that has been dealt and not yet judged. */
export interface Round extends Play {
  /** When the board appeared, by the wall clock, which runs on across a reload. */
  readonly startedAt: number;
  readonly moves: readonly Move[];
  /** The player chose to stop and keep the score. */
  readonly stopped?: boolean;
}

export interface Outcome extends Result {
  readonly mode?: "untimed";
}

export interface StartOptions {
  readonly mode?: "untimed";
  readonly after?: string;
  readonly free_play?: string;
}

interface Saved {
  player: string;
  round: Round;
  /** The latest result, until the shopper moves on from it. */
  last: Outcome;
  /** The best prize won and not yet claimed. */
  best: Outcome;
  coupons: readonly Coupon[];
  /** How many coupons the server counts against this player. It may not know every saved one, as after a restore. */
  claimed: number;
  /** The campaign as it was at the last claim, so that a coupon can be shown with no connection to the API. */
  campaign: Campaign;
}

/** The server refuses a longer one, and a wordy advertising tag must not stop a game. */
const longestSource = 100;

export const isBadToken = ({ code }: Problem): boolean => code === "invalid_ticket" || code === "ticket_expired";

const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(16).padStart(8, "0")).join("");

export class Session {
  readonly client: Client;
  readonly customer: Customer;
  /** Set by `open`, before anything else is called. */
  campaign!: Campaign;
  /** What the server last said about this player. It is empty for a newcomer. */
  allowance: Partial<Me> = {};
  private readonly path: string;
  private readonly memory: Memory<Saved>;
  /** The start that has had no answer yet. Trying it again by hand must not cost a second play either. */
  private unanswered?: { options: string; id: string };

  constructor(client: Client, base: string, id: string) {
    this.client = client;
    this.path = `/campaigns/${encodeURIComponent(id)}`;
    // Records are kept per server, so a link that names another `api` is never sent this one's tokens.
    this.customer = new Customer(`${base} ${id}`);
    this.memory = new Memory("localStorage", `${base} ${id} ${this.customer.subject}`);
  }

  get saved(): Partial<Saved> {
    return this.memory.get();
  }

  get coupons(): readonly Coupon[] {
    return this.saved.coupons ?? [];
  }

  get claimsLeft(): number {
    const { preview, limits } = this.campaign;
    return preview ? Number.POSITIVE_INFINITY : limits.coupons_per_player - (this.saved.claimed ?? 0);
  }

  /** The player holds every coupon that the campaign allows, and can only play for fun. */
  get full(): boolean {
    return this.claimsLeft <= 0;
  }

  /** The game that the latest result entitles the player to at no cost: the next level, or a free play. */
  get onward(): StartOptions | undefined {
    const { last } = this.saved;
    if (last?.next_level) return { after: last.result };
    return last && this.freePlayAfter(last);
  }

  /** The free play that a slow network has earned, unless today's has been had. */
  freePlayAfter({ slow_network, mode, result }: Outcome): StartOptions | undefined {
    return slow_network && this.allowance.free_play_left !== false ? { mode, free_play: result } : undefined;
  }

  stage({ level, mode }: { level: number; mode?: "untimed" }): Stage {
    const { levels, untimed } = this.campaign;
    return (mode ? untimed : levels[level - 1]) ?? levels[0];
  }

  /** Takes the campaign that came with the page, or fetches it, and drops whatever has expired. */
  async open(inline?: Campaign): Promise<void> {
    try {
      this.campaign = inline ?? (await send(this.client, this.path));
    } catch (error) {
      if (!(error as Problem).transient || !this.saved.campaign) throw error;
      this.campaign = this.saved.campaign;
    }
    for (const name of ["round", "last", "best"] as const) {
      if (Date.parse(this.saved[name]?.expires_at ?? "") <= Date.now()) this.forget(name);
    }
  }

  /** Stock and status change while the page is open. A failure leaves the last known campaign in place. */
  async refreshCampaign(): Promise<void> {
    this.campaign = await this.client.get<Campaign>(this.path).catch(() => this.campaign);
  }

  /** Asks for the player's coupons and plays. A failure leaves what is known: the server checks again at Start. */
  async refreshPlayer(): Promise<void> {
    const identity = this.identity();
    if (!identity.player && !identity.customer) return;
    try {
      const me = await send<Me>(this.client, `${this.path}/me`, identity);
      this.allowance = me;
      this.memory.set({ claimed: me.coupons.length });
      for (const coupon of me.coupons) this.keep(coupon);
    } catch (error) {
      if ((error as Problem).code === "login_required") this.customer.forget();
      if (isBadToken(error as Problem) && this.saved.player === identity.player) this.dropPlayer();
    }
  }

  async start(options: StartOptions): Promise<Round> {
    const asked = JSON.stringify(options);
    if (this.unanswered?.options !== asked) this.unanswered = { options: asked, id: randomId() };
    const query = new URLSearchParams(location.search);
    const source = (query.get("source") || query.get("utm_source"))?.slice(0, longestSource);
    const body = { ...options, ...this.identity(), source, request_id: this.unanswered.id };
    try {
      const play = await send<Play>(this.client, `${this.path}/plays`, body);
      const round = { ...play, startedAt: Date.now(), moves: [] };
      this.unanswered = undefined;
      this.allowance = {
        ...this.allowance,
        plays_left: play.plays_left,
        ...(options.free_play && { free_play_left: false }),
      };
      this.memory.set({ player: play.player, round, last: undefined });
      return round;
    } catch (error) {
      if ((error as Problem).code === "login_required") this.customer.forget();
      if (!isBadToken(error as Problem) || !body.player || options.after || options.free_play) throw error;
      this.dropPlayer();
      return this.start(options);
    }
  }

  save(round: Round): void {
    this.memory.set({ round });
  }

  forget(name: keyof Saved): void {
    this.memory.set({ [name]: undefined });
  }

  /** Has the game judged. The log is kept until the server has answered, so a reload can send it again. */
  async finish({ ticket, moves, mode }: Round): Promise<Outcome> {
    try {
      const last = { ...(await send<Result>(this.client, "/results", { ticket, moves })), mode };
      const { best } = this.saved;
      this.memory.set({ round: undefined, last, best: this.full ? undefined : this.better(best, last) });
      return last;
    } catch (error) {
      if (!(error as Problem).transient) this.forget("round");
      throw error;
    }
  }

  async claim(outcome: Outcome, lead?: Lead): Promise<Coupon> {
    const body = { result: outcome.result, expected_tier: outcome.reward?.tier, lead };
    const coupon = await send<Coupon>(this.client, "/coupons", body);
    const claimed = (this.saved.claimed ?? 0) + (this.holds(coupon) ? 0 : 1);
    this.keep(coupon);
    this.memory.set({ claimed, best: undefined, last: undefined, campaign: this.campaign });
    return coupon;
  }

  /** Notes that a result is now worth another prize, or none. */
  revalue(outcome: Outcome, reward: Reward | null): Outcome {
    const revalued = { ...outcome, reward, sold_out: !reward };
    const [best, last] = [this.saved.best, this.saved.last].map((each) =>
      each?.result === outcome.result ? revalued : each,
    );
    this.memory.set({ last, best: this.better(best, last) });
    return revalued;
  }

  /** The coupon behind a permanent address, as it stands now. */
  async view(token: string): Promise<Coupon> {
    const coupon = await send<Coupon>(this.client, "/coupons/views", { token });
    // Someone else's coupon is shown, but does not count as this player's.
    if (this.holds(coupon)) this.keep(coupon);
    return coupon;
  }

  private identity() {
    return { player: this.saved.player, customer: this.customer.token };
  }

  private dropPlayer(): void {
    this.memory.set({ player: undefined, claimed: 0 });
  }

  private holds(coupon: Coupon): boolean {
    return this.coupons.some(({ code }) => code === coupon.code);
  }

  private keep(coupon: Coupon): void {
    const known = this.coupons.map((each) => (each.code === coupon.code ? coupon : each));
    this.memory.set({ coupons: known.includes(coupon) ? known : [...known, coupon] });
  }

  /** The larger prize. A percentage and an amount cannot be compared, so the shop's own order decides between them. */
  private better(older?: Outcome, newer?: Outcome): Outcome | undefined {
    if (!older?.reward || !newer?.reward) return [older, newer].find((each) => each?.reward);
    const worth = (outcome: Outcome): number => {
      const { tier, percent_off_bp, amount_off_minor } = outcome.reward as Reward;
      if (!older.reward?.amount_off_minor === !newer.reward?.amount_off_minor) {
        return amount_off_minor || percent_off_bp || 0;
      }
      const place = this.stage(outcome).tiers?.findIndex(({ id }) => id === tier) ?? 0;
      return (outcome.mode ? 0 : outcome.level) * 1000 - place;
    };
    return worth(newer) >= worth(older) ? newer : older;
  }
}
