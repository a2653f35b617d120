import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { usePolling } from "../../ui/staff/hooks.ts";
import { refused } from "../../ui/staff/problems.ts";
import { ready, type Step, type Till } from "./till.ts";

const doubleTapMs = 600;
const recheckEveryMs = 5_000;
const watchForMs = 300_000;

/**
 * Props for an element whose controls ignore taps for a moment after `view` changes.
 * The second half of a double tap would otherwise press whatever has just appeared under the finger.
 */
export function useTapGuard(view: unknown) {
  const [settled, setSettled] = useState(view);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(view), doubleTapMs);
    return () => clearTimeout(timer);
  }, [view]);
  // An ignored tap must not take the focus from a field either.
  return settled === view ? {} : { class: "guarded", onMouseDown: (event: Event) => event.preventDefault() };
}

/** The step on the screen, kept true while other tabs, other tills and admins act on the same coupon. */
export function useStep(till: Till): [Step, (step: Step) => void] {
  const [{ step }, setState] = useState(() => ({ step: till.resume() }));
  // The state is a new object each time, so the list of sales is drawn again even if the step is the same.
  const change = (next: (step: Step) => Step) => setState((old) => ({ step: next(old.step) }));
  const follow = () => change((old) => till.follow(old));

  const watched = step.name === "yes" || step.name === "undone" || step.name === "not-undone" ? step : undefined;
  function recheck() {
    if (!watched) return;
    till.refresh(watched.sale.coupon.code).then(follow, (error) => {
      // After a lost reply the last answer is still the best that is known, but a revoked key will never get another.
      const keyRevoked = watched.name === "yes" && refused(error, "unauthorized");
      change((old) => (keyRevoked && old === watched ? { name: "ready", keyRevoked } : till.follow(old)));
    });
  }
  usePolling(recheck, recheckEveryMs);
  useLayoutEffect(() => {
    addEventListener("storage", follow);
    addEventListener("focus", recheck);
    // An answer that is left on the screen is cleared, so that an idle till does not ask about it all day.
    const timer = watched && setTimeout(() => change((old) => (old === watched ? ready : old)), watchForMs);
    return () => {
      removeEventListener("storage", follow);
      removeEventListener("focus", recheck);
      clearTimeout(timer);
    };
  }, [watched]);
  return [step, (next) => change(() => next)];
}
