// A block that a step moves slides to its new place, so that the eye can follow it.

export interface Pace {
  timing: { duration: number; easing: string };
  /** A longer way would only be a blur. */
  farthest: number;
}

export const BRISK: Pace = { timing: { duration: 220, easing: "ease-out" }, farthest: 600 };
/** In a column of machine code, where blocks go is the whole of the step. */
export const LEISURELY: Pace = { timing: { duration: 700, easing: "ease-in-out" }, farthest: 3000 };

/** Asking an element for its animations would force its styles to be worked out. */
const fading = new WeakSet<Element>();

/** From this far off its place. */
export function glide(block: HTMLElement, x: number, y: number, { timing, farthest }: Pace): void {
  const distance = Math.hypot(x, y);
  if (distance < 2 || distance > farthest || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  block.animate({ translate: [`${x}px ${y}px`, "0 0"] }, timing);
  // Edges are already where they will be, so they come in as the blocks arrive.
  const lines = block.closest(".surface")?.querySelector("svg");
  if (!lines || fading.has(lines)) return;
  fading.add(lines);
  lines.animate({ opacity: [0.15, 1] }, { ...timing, easing: "ease-in" }).onfinish = () =>
    fading.delete(lines);
}
