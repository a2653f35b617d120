// The shopper's unclaimed wins. All are kept, because the best may sell out and one that is sold out may come back.
import type { Outcome } from "./saved.ts";

/** The server values 20 results at once, and the latest result may be one more than these. */
const mostWins = 19;

const size = ({ reward }: Outcome): number => reward?.amount_off_minor || reward?.percent_off_bp || 0;

/** Higher for a prize that the shop lists as better. */
function rank({ stage, mode, level, reward }: Outcome): number {
  const place = stage?.tiers?.findIndex(({ id }) => id === reward?.tier) ?? 0;
  return (mode ? 0 : level) * 1000 - place;
}

/**
 * The wins worth offering: the largest percentage and the largest amount that can be claimed now. Which of those two
 * is worth more depends on the order, so the shop's own ranking decides which comes first.
 */
export function bestWins(wins: readonly Outcome[]): Outcome[] {
  const best: Outcome[] = [];
  for (const win of wins) {
    const kind = win.reward?.amount_off_minor ? 0 : 1;
    if (win.reward && (!best[kind] || size(win) >= size(best[kind]))) best[kind] = win;
  }
  return best.filter(Boolean).sort((a, b) => rank(b) - rank(a));
}

/** The results that are worth keeping, each once. Past the limit, the oldest that is not on offer goes. */
export function keepWins(outcomes: readonly Outcome[]): Outcome[] {
  const wins = outcomes.filter(
    ({ reward, sold_out, closed, result }, i) =>
      (reward || sold_out) && !closed && !outcomes.slice(i + 1).some((later) => later.result === result),
  );
  const best = bestWins(wins);
  let surplus = wins.length - mostWins;
  return wins.filter((win) => best.includes(win) || surplus-- <= 0);
}

/** When a win that is gone for today can be claimed, if it lasts that long. */
export const claimableFrom = ({ resets_at, expires_at }: Outcome): string | undefined =>
  Date.parse(resets_at ?? "") < Date.parse(expires_at) ? resets_at : undefined;
