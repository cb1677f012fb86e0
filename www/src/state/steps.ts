// Which steps the list shows, and the arrow keys stop at.

import { computed, signal } from "@preact/signals";
import type { Outline } from "#core";
import { outcomeOf, stepCount } from "./outline";
import type { Store } from "./store";

export type Filter =
  | { kind: "all" | "rewrites" | "refusals" }
  | { kind: "block"; name: string; steps: Set<number>; outline: Outline };

const ALL: Filter = { kind: "all" };

export class StepFilter {
  private readonly chosen = signal<Filter>(ALL);
  private readonly outline = computed(() => this.store.engine.shown.value?.outline);

  /** A block's steps are those of one walk. */
  readonly current = computed((): Filter => {
    const chosen = this.chosen.value;
    const isStale =
      chosen.kind === "block" ? chosen.outline !== this.outline.value : Boolean(this.outline.value?.timeline);
    return isStale ? ALL : chosen;
  });

  constructor(private readonly store: Store) {}

  async choose(kind: Filter["kind"]): Promise<void> {
    if (kind !== "block") return void (this.chosen.value = { kind });
    const [block, shown] = [this.store.navigator.selectedBlock(), this.store.engine.shown.value];
    if (block === undefined || !shown) return;
    const events = (await this.store.engine.ask((api) => api.history({ block }))) ?? [];
    const { before, after } = shown.frame.scene;
    const name = (after.block(block) ?? before?.block(block))?.title ?? "";
    this.chosen.value = {
      kind,
      name,
      steps: new Set(events.map(({ step }) => step)),
      outline: shown.outline,
    };
  }

  test(): (step: number) => boolean {
    const [filter, outline] = [this.current.value, this.outline.value];
    if (filter.kind === "block") return (step) => step === 0 || filter.steps.has(step);
    const wanted = filter.kind === "rewrites" ? "rewritten" : "refused";
    return filter.kind === "all" || !outline
      ? () => true
      : (step) => step === 0 || outcomeOf(outline, step) === wanted;
  }

  /** `step` itself if none is left that way. */
  next(step: number, offset: 1 | -1): number {
    const [isListed, last] = [this.test(), this.outline.value ? stepCount(this.outline.value) : 0];
    for (let next = step + offset; next >= 0 && next <= last; next += offset) if (isListed(next)) return next;
    return step;
  }
}
