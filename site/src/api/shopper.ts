// What the shopper routes send, as far as the pages read it. docs/openapi.json has the rest.
import type { Board, Language } from "../games/kit/game.ts";
import type { Currency, Discount } from "../i18n/format.ts";

export interface Supply {
  readonly sold_out: boolean;
  /** It is sold out only until then. */
  readonly resets_at?: string;
}

export interface Tier extends Discount, Supply {
  readonly id: string;
  readonly within_ms?: number;
  readonly min_score?: number;
}

export interface Countdown extends Supply {
  readonly id: string;
  readonly from_percent_off_bp: number;
  readonly step_bp: number;
  readonly every_ms: number;
  readonly max_percent_off_bp: number;
  readonly min_percent_off_bp: number;
}

/** A game with its reward: one level, or the untimed mode. */
export interface Stage {
  readonly game: Board;
  readonly scored: boolean;
  readonly tiers?: readonly Tier[];
  readonly countdown?: Countdown;
}

export interface CouponTerms {
  readonly min_order_minor?: number;
  readonly max_discount_minor?: number;
  readonly use_url?: string;
}

export interface Brand {
  readonly name?: string;
  readonly logo?: string;
  readonly color?: string;
  readonly background?: string;
  readonly tiles?: readonly string[];
  readonly terms_url?: string;
  readonly shop_url?: string;
}

export interface Texts {
  readonly title?: string;
  readonly tagline?: string;
  readonly terms?: string;
}

export interface LeadField {
  readonly field: "email" | "phone";
  readonly required?: boolean;
}

export interface Campaign extends Currency {
  readonly id: string;
  readonly title: string;
  readonly status: "open" | "not_started" | "ended" | "paused" | "sold_out";
  readonly resets_at?: string;
  readonly preview?: boolean;
  readonly language?: Language;
  readonly starts_at?: string;
  readonly ends_at?: string;
  readonly levels: readonly [Stage, ...Stage[]];
  readonly untimed?: Stage;
  readonly coupon: CouponTerms & { readonly valid_for_ms?: number; readonly valid_until?: string };
  readonly limits: { readonly plays_per_day: number; readonly coupons_per_player: number };
  readonly brand: Brand;
  readonly texts?: Partial<Record<Language, Texts>>;
  readonly lead?: LeadField;
  readonly require_customer?: boolean;
  readonly login_url?: string;
  readonly embed_origins?: readonly string[];
}

export interface Running {
  readonly elapsed_ms: number;
  readonly stage: Stage;
  readonly levels: number;
}

export interface Play extends Running {
  readonly player: string;
  readonly ticket: string;
  readonly board: Board;
  readonly plays_left: number;
  readonly level: number;
  readonly mode?: "untimed";
  readonly next_redeal?: number;
  readonly expires_at: string;
}

export interface Reward extends Discount {
  readonly tier: string;
}

/** What claiming a result would give. */
export interface Worth {
  readonly reward: Reward | null;
  readonly sold_out?: boolean;
  readonly resets_at?: string;
  readonly lead?: LeadField & { readonly consent: Record<Language, string>; readonly revision: number };
  /** It can never give a new coupon. `code` is the one that its play has given, if that is why. */
  readonly closed?: boolean;
  readonly code?: string;
}

export interface Result extends Worth {
  readonly result: string;
  readonly play: string;
  readonly played_ms: number;
  readonly penalty_ms: number;
  readonly counted_ms: number;
  readonly score: number;
  readonly level: number;
  readonly next_level?: boolean;
  readonly next_stage?: Stage;
  readonly slow_network?: boolean;
  readonly expires_at: string;
}

export interface Lead {
  readonly email?: string;
  readonly phone?: string;
  readonly consent: true;
  readonly language: Language;
  readonly revision: number;
}

export interface Coupon extends Reward, Currency, CouponTerms {
  readonly code: string;
  readonly campaign: string;
  readonly expires_at: string | null;
  readonly status: "active" | "held" | "redeemed" | "expired" | "void";
  readonly token: string;
}

export interface Me {
  readonly coupons: readonly Coupon[];
  readonly plays_left: number;
  readonly resets_at: string;
  readonly free_play_left: boolean;
  readonly claimed: number;
  readonly results: readonly Worth[];
  readonly game?: Running;
  readonly campaign: Campaign;
}
