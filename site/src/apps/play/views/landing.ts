// The first view: what can be won, the face-down board, Start, and the rules.

import { headlinePrize, pays, topPrize } from "../../../api/prize.ts";
import { type Child, h } from "../../../ui/dom.ts";
import { gameOf } from "../tabletop.ts";
import { button, earnedGame, link, type Scene, shopTerms, wallet } from "./parts.ts";
import { prizeList } from "./prizes.ts";

export function landing(scene: Scene, board: HTMLElement): Child {
  const { campaign, voice } = scene;
  const { title, tagline } = voice.texts(campaign);
  const headline = voice.prize(headlinePrize(campaign), campaign);
  return [
    h(
      ".front",
      {},
      h(".hero", {}, h("h1", {}, title), h("p", {}, tagline || (headline && voice.t.winUpTo(headline)))),
      prizeList(scene),
      h(".wallet", {}, wallet(scene)),
      board,
      h(".go", {}, startButtons(scene)),
    ),
    h(".small-print", {}, rules(scene), terms(scene)),
  ];
}

function startButtons(scene: Scene): Child {
  const { session, campaign, voice, actions } = scene;
  const { t } = voice;
  const signIn = link("a.button.call", campaign.login_url, t.signIn, false);
  if (campaign.require_customer && !campaign.preview && !session.customer.token && signIn) return signIn;
  const { untimed, lead } = campaign;
  const left = session.allowance.plays_left ?? campaign.limits.plays_per_day;
  const untimedLabel = t.startUntimed(untimed && !session.full ? voice.prize(topPrize(untimed), campaign) : "");
  const earned = earnedGame(scene);
  const asks = lead && !session.full && h("p.plays", {}, t.willAsk(lead.field, lead.required));
  // That start may have been counted, and any other would cost a second play.
  const owed = session.unanswered;
  if (owed) {
    const label = owed.after && earned ? earned.label : owed.mode ? untimedLabel : t.start;
    return [button("call", "start", () => actions.start(owed), label), asks];
  }
  const start = earned?.climbs ? t.startOver : session.full ? t.playForFun : t.start;
  // A new play gives up an earned game, so that one comes first. A mode with nothing to win is not offered.
  const [main, ...others] = [
    earned && { action: "onward", click: earned.start, label: earned.label },
    pays(campaign) && { action: "start", click: actions.start, label: start },
    pays(campaign, "untimed") && {
      action: "untimed",
      click: () => actions.start({ mode: "untimed" }),
      label: untimedLabel,
    },
  ]
    .filter((choice) => !!choice)
    .map(({ action, click, label }, i) => button(i === 0 ? "call" : "quiet", action, click, label));
  return [main, !campaign.preview && h("p.plays", {}, t.playsLeft(left)), asks, others];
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
