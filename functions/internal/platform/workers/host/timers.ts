/**
 * The clock and the timers that Go's runtime is given in place of the global ones.
 *
 * Go keeps one timer for all its sleeping goroutines. A real one would die with whichever request happened to set it,
 * so here it is only a deadline, which any live request may wait for.
 */
export class Timers {
  readonly #pending = new Map<number, { at: number; fire: () => void }>();
  #lastId = 0;
  #latest = 0;

  /** Each request sees the time of its own last I/O, but Go's monotonic clock must never step back. */
  readonly performance = {
    now: (): number => {
      this.#latest = Math.max(this.#latest, Date.now());
      return this.#latest;
    },
  };

  readonly setTimeout = (fire: () => void, delay: number): number => {
    this.#pending.set(++this.#lastId, { at: this.performance.now() + delay, fire });
    return this.#lastId;
  };

  readonly clearTimeout = (id: number): void => {
    this.#pending.delete(id);
  };

  /** The earliest deadline, or Infinity. */
  next(): number {
    return Math.min(...Array.from(this.#pending.values(), (timer) => timer.at));
  }

  /** Never early: with the clock frozen, Go would spin waiting for the rest of the time to pass. */
  fireDue(): void {
    const now = this.performance.now();
    for (const [id, timer] of this.#pending) {
      if (timer.at > now) continue;
      this.#pending.delete(id);
      timer.fire();
    }
  }
}
