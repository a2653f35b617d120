import type { Schema } from "../../../api/types.ts";

export const measures = ["plays", "wins", "claims", "redemptions"] as const;

export type Counts = Schema<"Counts">;
export type Hour = Schema<"HourCounts">;
export type Step = "hour" | "day";

const hourMs = 3_600_000;
/** A chart always spans at least this many steps, so that a first hour is not a lone dot. */
const fewestSteps = 6;

const startOf = (ms: number, step: Step) => (step === "hour" ? ms : new Date(ms).setHours(0, 0, 0, 0));

/**
 * Columns for a chart: times in seconds, then each measure. The server leaves out quiet hours, and they come back
 * here as zeros. Days are the reader's own.
 */
export function series(hours: readonly Hour[], step: Step): [number[], ...number[][]] {
  const sums = new Map<number, number[]>();
  for (const hour of hours) {
    const at = startOf(Date.parse(hour.at), step);
    sums.set(
      at,
      measures.map((measure, index) => hour[measure] + (sums.get(at)?.[index] ?? 0)),
    );
  }
  const [first, last] = [Math.min(...sums.keys()), Math.max(...sums.keys())];
  const times: number[] = [];
  for (let at = last; sums.size > 0 && (at >= first || times.length < fewestSteps); at = startOf(at - hourMs, step)) {
    times.push(at);
  }
  times.reverse();
  return [times.map((at) => at / 1000), ...measures.map((_, index) => times.map((at) => sums.get(at)?.[index] ?? 0))];
}
