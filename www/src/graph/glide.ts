// A block that a step moves slides to its new place, so that the eye can follow it.

const TIMING = { duration: 220, easing: "ease-out" };
/** A longer way would only be a blur. */
const FARTHEST = 600;

/** Asking an element for its animations would force its styles to be worked out. */
const fading = new WeakSet<Element>();

/** From this far off its place. */
export function glide(block: HTMLElement, x: number, y: number): void {
  const distance = Math.hypot(x, y);
  if (distance < 2 || distance > FARTHEST || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  block.animate({ translate: [`${x}px ${y}px`, "0 0"] }, TIMING);
  // Edges are already where they will be, so they come in as the blocks arrive.
  const lines = block.closest(".surface")?.querySelector("svg");
  if (!lines || fading.has(lines)) return;
  fading.add(lines);
  lines.animate({ opacity: [0.15, 1] }, { ...TIMING, easing: "ease-in" }).onfinish = () =>
    fading.delete(lines);
}
