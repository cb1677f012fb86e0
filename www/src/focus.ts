// Which keys belong to the control that has the focus, and when a control gives the focus up.

/** By the event's path, since an earlier listener may have redrawn the target away. */
export function cameFrom(event: Event, selector: string): boolean {
  return event.composedPath().some((node) => node instanceof Element && node.matches(selector));
}

export function isTyping(event: Event): boolean {
  return cameFrom(
    event,
    'input[type="text"], input[type="number"], input[type="search"], textarea, .cm-editor:not(.read-only)',
  );
}

/** Whether the control that has the focus has its own use for the key. */
export function isForControl({ key }: KeyboardEvent, control: Element): boolean {
  if (control.closest("dialog")) return true;
  if (key === "Escape") return document.querySelector(".menu:popover-open") !== null;
  if (key === "Enter")
    return control.matches('button, input, select, summary, a, [aria-roledescription="block"]');
  if (control.matches('input[type="range"]')) return /^(Arrow|Home|End)/.test(key);
  if (control.matches("select")) return /^(ArrowUp|ArrowDown| )$/.test(key);
  return key === " " && control.matches("button, input, summary, a");
}

/** Hands the keys back to the stage. */
function leaveControl(control: Element | null): void {
  if (!(control instanceof HTMLElement) || control.closest("dialog")) return;
  // Within another page, keys arrive only while the focus is inside.
  const player = control.closest<HTMLElement>(".player");
  if (player) player.focus({ preventScroll: true });
  else control.blur();
}

/** A control that was used by pointer is done with. Were it to keep the focus, Space would use it again. */
export function releaseUsedControls(target: EventTarget, signal: AbortSignal): void {
  let isByKey = false;
  const release = (event: Event, kinds: string): void => {
    const [origin] = event.composedPath();
    if (!isByKey && origin instanceof Element) leaveControl(origin.closest(kinds));
  };
  const options = { signal, capture: true };
  target.addEventListener("keydown", () => (isByKey = true), options);
  target.addEventListener("pointerdown", () => (isByKey = false), options);
  target.addEventListener("click", (event) => release(event, "button, summary"), options);
  target.addEventListener(
    "change",
    (event) => release(event, 'select, [type="checkbox"], [type="range"]'),
    options,
  );
}
