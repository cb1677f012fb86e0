// Where in a function's steps the user wants to be.

import type { SavedView } from "./workspace";

/** One of our decisions within a step of a dump. At 0 it is the function as the step's pass found it. */
export interface Decision {
  within: number;
  decision: number;
}

/** A step, a decision, the last step of a pass that has yet to run, or a view that has yet to be found. */
export type Target = number | Decision | { endOf: string } | { saved: SavedView; isShared: boolean };

/** The core takes a step past the last for the last. */
export const LAST_STEP = 2 ** 31;

export function targetOf(step: number, within: number | undefined): number | Decision {
  return within === undefined ? step : { within, decision: step };
}

/** The number of the step or the decision, if it is known without the core. */
export function stepOf(target: Target): number | undefined {
  if (typeof target === "number") return target;
  return "decision" in target ? target.decision : undefined;
}

export function withinOf(target: Target): number | undefined {
  return typeof target === "object" && "within" in target ? target.within : undefined;
}
