import type { Outcome, Outline } from "#core";
import { OUTCOMES } from "../graph/columns";

export function stepCount(outline: Outline): number {
  return outline.outcomes.length;
}

export function outcomeOf(outline: Pick<Outline, "outcomes">, step: number): Outcome | undefined {
  return OUTCOMES[outline.outcomes[step - 1] ?? -1];
}

export function hasPass(outline: Outline | undefined, name: string): boolean {
  return outline?.passes.some((pass) => pass.name === name) ?? false;
}

/** The step before the pass's first, and its last. Both are 0 if it is not in the pipeline. */
export function span({ passes }: Outline, name: string): { before: number; last: number } {
  const index = passes.findLastIndex((pass) => pass.name === name);
  const last = passes.slice(0, index + 1).reduce((sum, pass) => sum + pass.steps, 0);
  return { before: last - (passes[index]?.steps ?? 0), last };
}

export function functionName(outline: Outline | undefined): string | undefined {
  return outline?.functions[outline.chosen]?.name;
}

export function isComparison(outline: Outline | undefined): boolean {
  return Boolean(outline?.timeline?.differences.length);
}

interface OnShow {
  outline: Outline;
  within?: { step: number; dump: Outline };
  frame: { step: number };
}

/** The outline of a dump's own steps, also while one of them is unfolded. */
export function dumpOf(shown: OnShow | undefined): Outline | undefined {
  return shown?.outline.timeline && (shown.within?.dump ?? shown.outline);
}

/** The step on show or, of a decision, the step that it is within. */
export function outerStepOf(shown: OnShow | undefined): number {
  return shown?.within?.step ?? shown?.frame.step ?? 0;
}

/** Whether the function is machine code after the step on show. */
export function showsMachineCode(shown: OnShow | undefined): boolean {
  return outerStepOf(shown) >= (dumpOf(shown)?.timeline?.machineFrom ?? Infinity);
}

/** Such as "12", or "12.3" for a decision. */
export function stepLabel(step: number, within: number | undefined): string {
  return within === undefined ? String(step) : `${within}.${step}`;
}
