/** Sets the box of an absolutely positioned element, in CSS pixels. */
export function place(
  { style }: ElementCSSInlineStyle,
  left: number,
  top: number,
  width: number,
  height: number,
): void {
  style.left = `${left}px`;
  style.top = `${top}px`;
  style.width = `${width}px`;
  style.height = `${height}px`;
}

/** True for a key press that belongs to the browser or to a form field rather than to a game. */
export function isForeign(event: KeyboardEvent): boolean {
  const typing = event.target instanceof Element && event.target.closest("input,textarea,select,[contenteditable]");
  return event.ctrlKey || event.metaKey || event.altKey || Boolean(typing);
}
