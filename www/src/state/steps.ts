// Which steps the list shows, and the arrow keys stop at.

import { computed, signal } from "@preact/signals";
import type { Effect, Outcome, Outline } from "#core";
import { dumpOf, isComparison, outcomeOf, stepCount } from "./outline";
import { selectedBlock } from "./selection";
import type { Store } from "./store";
import type { Decision } from "./target";

export type Filter =
  /** `idle` lists a dump's passes that change nothing too. */
  | { kind: "all" | "idle" | "rewrites" | "refusals" }
  /** `name` is a block's. `ours` are a dump's passes that we have. */
  | { kind: "block" | "ours" | "remarks" | Effect; steps: Set<number>; name?: string };

const ALL: Filter = { kind: "all" };
const OUTCOMES: Partial<Record<Filter["kind"], Outcome>> = { rewrites: "rewritten", refusals: "refused" };

export function offersFilters(outline: Outline): boolean {
  return stepCount(outline) > 1 || (outline.timeline?.isMachineFile === false && !isComparison(outline));
}

function test(filter: Filter, outline: Outline | undefined): (step: number) => boolean {
  if ("steps" in filter) return (step) => step === 0 || filter.steps.has(step);
  const wanted = OUTCOMES[filter.kind];
  return wanted && outline ? (step) => step === 0 || outcomeOf(outline, step) === wanted : () => true;
}

/** Whether a filter that was chosen for other steps leaves something to go through. */
function carriesOver(filter: Filter, outline: Outline): boolean {
  if ("steps" in filter || !offersFilters(outline)) return false;
  if (outline.timeline || filter.kind === "idle") return Boolean(outline.timeline) && filter.kind === "idle";
  const isListed = test(filter, outline);
  return outline.outcomes.some((_, index) => isListed(index + 1));
}

export class StepFilter {
  private readonly chosen = signal<{ filter: Filter; document: number; outline: Outline } | undefined>(
    undefined,
  );
  /** No filter applies to the decisions within a dump's step. */
  private readonly outline = computed(() => {
    const shown = this.store.engine.shown.value;
    return dumpOf(shown) ?? shown?.outline;
  });

  readonly current = computed((): Filter => {
    const [chosen, outline] = [this.chosen.value, this.outline.value];
    if (!chosen || !outline || chosen.document !== this.store.engine.shown.peek()?.document) return ALL;
    return chosen.outline === outline || carriesOver(chosen.filter, outline) ? chosen.filter : ALL;
  });

  constructor(private readonly store: Store) {}

  async choose(kind: Filter["kind"]): Promise<void> {
    const [shown, outline] = [this.store.engine.shown.value, this.outline.value];
    const filter = await this.filterOf(kind);
    if (shown && outline && filter) this.chosen.value = { filter, document: shown.document, outline };
  }

  private async filterOf(kind: Filter["kind"]): Promise<Filter | undefined> {
    const { engine, view, decisions } = this.store;
    const { steps = [], remarks = [] } = decisions.notes.value ?? {};
    if (kind === "ours")
      return { kind, steps: new Set([...steps.keys()].filter((step) => steps[step]?.isOurs)) };
    if (kind === "remarks") return { kind, steps: new Set(remarks.map(({ step }) => step)) };
    if (kind === "graph" || kind === "weights")
      return { kind, steps: new Set(await engine.ask((api) => api.stepsWith(kind))) };
    if (kind !== "block") return { kind };
    const block = selectedBlock(view.selection.value);
    if (block === undefined) return undefined;
    const name = engine.shown.value?.frame.scene.block(block)?.title;
    const events = (await engine.ask((api) => api.history({ block }))) ?? [];
    return { kind, steps: new Set(events.map(({ step }) => step)), name };
  }

  test(): (step: number) => boolean {
    return test(this.current.value, this.outline.value);
  }

  /** To the next step that the list shows, or to the next decision. */
  stepBy(offset: 1 | -1): void {
    const { view } = this.store;
    const [step, within] = [view.step(), view.within()];
    const target = this.following(step, within, offset);
    if (typeof target === "object") view.moveTo(target);
    else if (target !== undefined || within === undefined) view.goTo(target ?? step);
  }

  /** Whether anything follows what is on show. */
  hasNext(): boolean {
    const shown = this.store.engine.shown.value;
    return this.following(shown?.frame.step ?? 0, shown?.within?.step, 1) !== undefined;
  }

  /** A step's decisions lie between it and the next step. Nothing if none is left that way. */
  private following(step: number, within: number | undefined, offset: 1 | -1): number | Decision | undefined {
    const [isListed, last] = [this.test(), this.outline.value ? stepCount(this.outline.value) : 0];
    if (within !== undefined) {
      const decision = step + offset;
      if (decision < 1) return within;
      if (decision <= this.countDecisions(within)) return { within, decision };
    }
    for (let next = (within ?? Math.min(step, last)) + offset; next >= 0 && next <= last; next += offset)
      if (isListed(next)) return next;
    return undefined;
  }

  /** The keys may be ahead of the core, which takes a decision past the last for the last. */
  private countDecisions(within: number): number {
    const shown = this.store.engine.shown.value;
    if (shown?.within?.step === within) return stepCount(shown.outline);
    return this.store.decisions.checks.value?.get(within)?.titles.length ?? Infinity;
  }
}
