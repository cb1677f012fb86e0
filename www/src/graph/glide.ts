// A block that a step moves slides to its new place, so that the eye can follow it.

const TIMING = { duration: 220, easing: "ease-out" };
/** A longer way would only be a blur. */
const FARTHEST = 600;

/** From this far off its place. */
export function glide(block: HTMLElement, x: number, y: number): void {
  const distance = Math.hypot(x, y);
  if (distance < 2 || distance > FARTHEST || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  block.animate({ translate: [`${x}px ${y}px`, "0 0"] }, TIMING);
  // Edges are already where they will be, so they come in as the blocks arrive.
  const lines = block.closest(".surface")?.querySelector("svg");
  if (lines?.getAnimations().length === 0)
    lines.animate({ opacity: [0.15, 1] }, { ...TIMING, easing: "ease-in" });
}
