// A profile's two questions: what is hot, and which pass harmed its weights.

import { computed, signal, type ReadonlySignal } from "@preact/signals";
import type { AuditReport, Finding, HotReport } from "#core";
import { functionName, showsMachineCode } from "./outline";
import type { Store } from "./store";
import { Sweep } from "./sweep";

export type HotTopic = "lines" | "functions" | "loops" | "branches";

/** In percent, as the command line has it. */
const TOLERANCE = 10;

export class Profiling {
  private readonly state = {
    tolerance: signal(TOLERANCE),
    topic: signal<HotTopic | undefined>(undefined),
    hidesLibraries: signal(false),
    marksSteps: signal(false),
  };
  private readonly ir = computed(() => this.store.engine.painted.value?.ir ?? "");
  private readonly showsMachineCode = computed(() => showsMachineCode(this.store.engine.painted.value));
  private readonly hasWeights = computed(() => this.ir.value.includes("!prof "));
  private readonly hasProfile = computed(
    () => this.store.engine.painted.value?.profile !== undefined || this.hasWeights.value,
  );

  readonly tolerance: ReadonlySignal<number> = this.state.tolerance;
  /** The table that the user has chosen. */
  readonly topic: ReadonlySignal<HotTopic | undefined> = this.state.topic;
  readonly hidesLibraries: ReadonlySignal<boolean> = this.state.hidesLibraries;
  /** A compiler has applied a profile to the IR. */
  readonly hasOwnCounts = computed(() => this.ir.value.includes('!"function_entry_count"'));
  /** Ours, or a dump's. */
  readonly hasPasses = computed(() => {
    const outline = this.store.engine.painted.value?.outline;
    return Boolean(outline?.timeline ?? outline?.passes.length);
  });
  /** A sample without a profile does without the two tabs, so that the first screen stays simple. */
  readonly offersTabs = computed(() => {
    const { document, workbench } = this.store;
    const isOpen = ["hot", "audit"].includes(workbench.tab.value);
    return isOpen || document.identity.value.isOwn || this.hasProfile.value;
  });
  readonly hot: Sweep<HotReport>;
  readonly audit: Sweep<AuditReport>;
  /** Those of the function on show, by step. */
  readonly findings = computed((): Map<number, Finding[]> => {
    const name = functionName(this.store.engine.painted.value?.outline);
    const byStep = new Map<number, Finding[]>();
    for (const finding of this.audit.result.value?.findings ?? []) {
      if (finding.function === name) byStep.set(finding.step, [...(byStep.get(finding.step) ?? []), finding]);
    }
    return byStep;
  });

  constructor(private readonly store: Store) {
    const { engine, workbench } = store;
    this.hot = new Sweep(engine, {
      demand: () => (workbench.tab.value === "hot" ? String(this.showsMachineCode.value) : undefined),
      start: (api) => api.startHot(this.showsMachineCode.value),
      advance: (api) => api.advanceHot(),
    });
    this.audit = new Sweep(engine, {
      demand: () =>
        workbench.tab.value === "audit" || this.mayHaveMarks() ? String(this.tolerance.value) : undefined,
      start: (api) => api.startAudit(this.tolerance.peek()),
      advance: (api) => api.advanceAudit(),
    });
  }

  setTolerance(percent: number): void {
    if (percent >= 0) this.state.tolerance.value = percent;
  }

  chooseTopic(topic: HotTopic): void {
    this.state.topic.value = topic;
  }

  hideLibraries(hides: boolean): void {
    this.state.hidesLibraries.value = hides;
  }

  /** While a list of steps is on show, the audit runs unasked. Returns what ends that. */
  markSteps(): () => void {
    this.state.marksSteps.value = true;
    return () => (this.state.marksSteps.value = false);
  }

  private mayHaveMarks(): boolean {
    return this.state.marksSteps.value && this.hasPasses.value && this.hasProfile.value;
  }
}
