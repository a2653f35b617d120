import { h } from "../../ui/dom.ts";

/** A phone takes two taps within 300 ms of each other as one gesture. */
const doubleTapMs = 350;

/**
 * Covers the place of a tap for a moment, unseen. The second half of a double tap would land on whatever the next view
 * puts there, such as a hint that costs time or a Start that costs a play.
 */
export function guardAgainstDoubleTap({ target, detail, clientX, clientY }: MouseEvent): void {
  // A click with no count comes from a key.
  if (detail === 0 || !(target as Element).closest("button.button, button.stub")) return;
  const guard = document.body.appendChild(h(".tap-guard"));
  guard.style.left = `${clientX}px`;
  guard.style.top = `${clientY}px`;
  // Pressing it must not take the focus from the new view.
  guard.addEventListener("mousedown", (event) => event.preventDefault());
  setTimeout(() => guard.remove(), doubleTapMs);
}
