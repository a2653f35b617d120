// The first view: what can be won, the face-down board, Start, and the rules.

import { type Child, h } from "../../common/dom.ts";
import { grouped } from "../../common/format.ts";
import { countdownEnd, countdownKeeps, headlinePrize, topPrize } from "../../common/prize.ts";
import type { Tier } from "../../common/shopper.ts";
import { gameOf } from "../tabletop.ts";
import { button, earnedGame, link, prizeText, type Scene, shopTerms, wallet } from "./parts.ts";

export function landing(scene: Scene, board: HTMLElement): Child {
  const { campaign, voice } = scene;
  const { title, tagline } = voice.texts(campaign);
  const headline = voice.prize(headlinePrize(campaign), campaign);
  return [
    h(
      ".front",
      {},
      h(".hero", {}, h("h1", {}, title), h("p", {}, tagline || (headline && voice.t.winUpTo(headline)))),
      h(campaign.levels.length > 1 ? "ul.prizes.ladder" : "ul.prizes", { "aria-label": voice.t.prizes }, prizes(scene)),
      h(".wallet", {}, wallet(scene)),
      board,
      h(".go", {}, startButtons(scene)),
    ),
    h(".small-print", {}, rules(scene), terms(scene)),
  ];
}

function prizes({ campaign, voice }: Scene): Child {
  const { t } = voice;
  const card = (prize: string, condition: string, gone = false) =>
    h(gone ? "li.gone" : "li", {}, h("p", {}, prizeText(prize)), h("small", {}, gone ? t.soldOut : condition));
  const condition = ({ within_ms, min_score }: Tier) => {
    if (within_ms)
      return t.within(
        within_ms > 60_000 && within_ms % 60_000 === 0 ? voice.span(within_ms) : voice.seconds(within_ms),
      );
    return min_score ? t.scoreOf(grouped(min_score)) : t.anyFinish;
  };
  const [stage] = campaign.levels;
  if (campaign.levels.length > 1) {
    return campaign.levels.map((level, i) => {
      const top = topPrize(level);
      const tier = level.tiers?.find(({ sold_out }) => !sold_out);
      const terms = [t.level(i + 1), tier && condition(tier)].filter(Boolean).join("\n");
      return card(voice.prize(top, campaign) || t.level(i + 1), terms, !top);
    });
  }
  if (stage.countdown) {
    const { countdown } = stage;
    const { max_percent_off_bp: most, min_percent_off_bp: least, sold_out } = countdown;
    const name = (percent_off_bp: number) => voice.prize({ percent_off_bp }, campaign);
    const step = (bp: number) => {
      const ms = Math.floor(countdownKeeps(countdown, bp) / 100) * 100;
      return card(name(bp), ms < 1000 ? t.atTheStart : t.within(voice.seconds(ms)), sold_out);
    };
    if (most === least) return card(name(most), t.anyFinish, sold_out);
    // The two ends, and a round figure between them.
    const middle = Math.round((most + least) / 1000) * 500;
    return [
      step(most),
      middle < most && middle > least && step(middle),
      card(least > 0 ? name(least) : t.fullPrice, t.after(voice.seconds(countdownEnd(countdown))), sold_out),
    ];
  }
  return stage.tiers?.map((tier) => card(voice.prize(tier, campaign), condition(tier), tier.sold_out));
}

function startButtons(scene: Scene): Child {
  const { session, campaign, voice, actions } = scene;
  const { t } = voice;
  const signIn = link("a.button.call", campaign.login_url, t.signIn, false);
  if (campaign.require_customer && !campaign.preview && !session.customer.token && signIn) return signIn;
  const { untimed } = campaign;
  const left = session.allowance.plays_left ?? campaign.limits.plays_per_day;
  const untimedPrize = untimed && !session.full ? voice.prize(topPrize(untimed), campaign) : "";
  // Start spends a play and gives up an earned game, so that one comes first.
  const earned = earnedGame(scene);
  const start = earned?.climbs ? t.startOver : session.full ? t.playForFun : t.start;
  return [
    earned && button("call", "onward", earned.start, earned.label),
    button(earned ? "quiet" : "call", "start", actions.start, start),
    !campaign.preview && h("p.plays", {}, t.playsLeft(left)),
    untimed && button("quiet", "untimed", () => actions.start({ mode: "untimed" }), t.startUntimed(untimedPrize)),
  ];
}

function rules({ campaign, voice }: Scene): Child {
  const { t } = voice;
  const { levels } = campaign;
  const games = levels.map(({ game }) => gameOf(game).describe(game, voice.language));
  const lines = [
    ...new Set(games.map(({ rules }) => rules)),
    levels.length > 1 && t.ladderRule,
    levels.some((level) => level.countdown) && t.countdownRule,
    levels.some((level) => !level.scored) && t.clockRule,
  ];
  // A level with hints has every key of one without, and one more.
  const keys = [...new Set(games.map(({ keys }) => keys))]
    .filter((one, _, all) => !all.some((other) => other !== one && other.startsWith(one)))
    .map((line) => h("li.keys", {}, line));
  return h("section", {}, h("h2", {}, t.howToPlay), h("ul.lines", {}, items(lines), keys));
}

function terms(scene: Scene): Child {
  const { campaign, voice } = scene;
  const { t } = voice;
  const { limits, coupon, ends_at } = campaign;
  const lines = [
    t.limits(limits.plays_per_day, limits.coupons_per_player),
    ends_at && t.endsAt(voice.deadline(ends_at)),
    !!coupon.valid_for_ms && t.validFor(voice.span(coupon.valid_for_ms)),
    coupon.valid_until && t.validUntil(voice.deadline(coupon.valid_until)),
    ...voice.conditions(coupon, campaign),
  ];
  return h("section", {}, h("h2", {}, t.terms), h("ul.lines", {}, items(lines), shopTerms(scene)));
}

const items = (lines: Child[]): Child => lines.map((line) => line && h("li", {}, line));
