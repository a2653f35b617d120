import { h } from "../../ui/dom.ts";

/** A phone takes two taps within 300 ms of each other as one gesture. */
const doubleTapMs = 350;

/**
 * Covers the place of a tap for a moment, unseen. The second half of a double tap would land on whatever the next view
 * puts there, such as a hint that costs time or a Start that costs a play.
 */
export function shieldSecondTap({ target, detail, clientX, clientY }: MouseEvent): void {
  // A click with no count comes from a key.
  if (detail === 0 || !(target as Element).closest("button.button, button.stub")) return;
  const shield = document.body.appendChild(h(".shield"));
  shield.style.left = `${clientX}px`;
  shield.style.top = `${clientY}px`;
  // Pressing it must not take the focus from the new view.
  shield.addEventListener("mousedown", (event) => event.preventDefault());
  setTimeout(() => shield.remove(), doubleTapMs);
}
