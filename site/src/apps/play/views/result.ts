// After a game: what it won, how near the next prize was, and the choice between claiming and playing on.

import { nextTier, pays, topPrize } from "../../../api/prize.ts";
import { type Discount, grouped } from "../../../i18n/format.ts";
import { type Child, h, icon } from "../../../ui/dom.ts";
import type { Outcome } from "../saved.ts";
import { claimableFrom } from "../wins.ts";
import { icons } from "./icons.ts";
import { button, cardParts, prizeText, type Scene } from "./parts.ts";

/** `lost` is a prize that ran out after the shopper was shown it. */
export function result(scene: Scene, outcome: Outcome, lost?: Discount | null): Child {
  const { session, campaign, voice } = scene;
  const { t } = voice;
  const won = session.full ? "" : voice.prize(outcome.reward, campaign);
  const later = claimableFrom(outcome);
  const gone = outcome.resets_at ? t.prizeGoneToday : t.prizeGone;
  const consolation = outcome.sold_out ? gone : outcome.next_level ? t.finished : t.missed;
  const near = session.full ? t.holdsAll : later ? t.claimFrom(voice.moment(later)) : nearMiss(scene, outcome);
  const delay = outcome.counted_ms - outcome.played_ms - outcome.penalty_ms;
  const news = [
    h(".medal", {}, icon(won || session.full ? icons.trophy : icons.again)),
    h("h1", {}, session.full ? t.finished : won ? t.won : consolation),
    won && h("p.prize", {}, prizeText(won)),
    h("p.facts", {}, facts(scene, outcome)),
    near && h("p.nudge", {}, near),
    lost && won && h("p.alert", { role: "alert" }, t.changed(voice.prize(lost, campaign), won)),
    outcome.slow_network && h("p.alert", {}, t.slowNetwork(voice.seconds(Math.max(delay, 100), 1))),
  ];
  return h(".card.result", {}, cardParts(news, choices(scene, outcome)));
}

function facts({ session, voice }: Scene, outcome: Outcome): string {
  const { t } = voice;
  const { scored } = session.stage(outcome);
  const { mode, level, levels = 1, score, counted_ms, penalty_ms } = outcome;
  const timed = !scored && !mode;
  return [
    mode ? t.noClock : levels > 1 && t.levelOf(level, levels),
    scored && `${t.score} ${grouped(score)}`,
    timed && `${t.time} ${voice.seconds(counted_ms, 2)}`,
    timed && penalty_ms > 0 && t.penalty(voice.seconds(penalty_ms)),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** What a slightly better game would have won. */
function nearMiss({ session, campaign, voice }: Scene, outcome: Outcome): string | undefined {
  const next = !outcome.sold_out && nextTier(session.stage(outcome), outcome.counted_ms, outcome.score);
  if (!next) return undefined;
  const prize = voice.prize(next, campaign);
  if (next.min_score) return voice.t.moreFor(grouped(next.min_score - outcome.score), prize);
  const gap = Math.ceil((outcome.counted_ms - (next.within_ms ?? 0)) / 100) * 100;
  return voice.t.fasterFor(voice.seconds(gap, 1), prize);
}

function choices({ session, campaign, voice, actions }: Scene, outcome: Outcome): Child[] {
  const { t } = voice;
  const { mode, level, next_stage } = outcome;
  const [best, other] = session.offers;
  const left = session.allowance.plays_left;
  const claim = (look: "solid" | "plain", action: string, prize: Outcome) =>
    button(look, action, () => actions.accept(prize), t.claim(voice.prize(prize.reward, campaign)));
  const above = outcome.next_level && session.stage({ level: level + 1, stage: next_stage });
  const look = best || above ? "plain" : "solid";
  const playable = campaign.status === "open" && pays(campaign, mode);
  const free = playable && session.freePlayAfter(outcome);
  const again = free || (playable && left !== 0);
  const finePrint = [
    !above && playable && left !== undefined && !campaign.preview && t.playsLeft(left),
    best && (above ? t.keepsBestOnward : again && t.keepsBest),
    best && (above || again) && session.claimsLeft === 1 && t.lastClaim,
  ].filter(Boolean);
  return [
    best && best.result !== outcome.result && h("p.kept", {}, t.bestKept),
    best && claim("solid", "claim", best),
    other && claim("plain", "claim-other", other),
    above &&
      button(
        best ? "plain" : "solid",
        "next-level",
        () => actions.start({ after: outcome.result }),
        t.goOn(level + 1, session.full ? "" : voice.prize(topPrize(above), campaign)),
      ),
    free && button(look, "free-play", () => actions.start(free), t.freePlay),
    !free && again && !above && button(look, "again", () => actions.start({ mode }), t.playAgain),
    finePrint.length > 0 &&
      h(
        "p.fine",
        {},
        finePrint.map((line) => h("span", {}, line)),
      ),
    button("quiet", "home", actions.home, t.back),
  ];
}
