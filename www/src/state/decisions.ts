// What is known of a dump's steps beyond their prints, and the way into a step's decisions and out again.

import { computed, effect, signal, type ReadonlySignal } from "@preact/signals";
import type { DumpNotes, Outline, StepCheck } from "#core";
import { dumpOf, outerStepOf } from "./outline";
import type { Store } from "./store";

/** Milliseconds for which a step must be on show before its pass is run, so that a held key runs none. */
const REST = 80;

interface Knowledge {
  dump: Outline;
  notes: DumpNotes;
  /** By step. */
  checks: Map<number, StepCheck>;
}

export class Decisions {
  private readonly known = signal<Knowledge | undefined>(undefined);
  private readonly dump = computed(() => dumpOf(this.store.engine.painted.value));
  private readonly current = computed(() => {
    const known = this.known.value;
    return known?.dump === this.dump.value ? known : undefined;
  });

  /** Of the dump on show, once they have arrived. */
  readonly notes: ReadonlySignal<DumpNotes | undefined> = computed(() => this.current.value?.notes);
  /** Of the steps that the user has come to. */
  readonly checks = computed(() => this.current.value?.checks);
  /** The dump's step that is on show, or whose decision is. */
  readonly step = computed(() => outerStepOf(this.store.engine.painted.value));
  readonly check = computed(() => this.checks.value?.get(this.step.value));

  constructor(private readonly store: Store) {
    this.dump.subscribe((dump) => void (dump && this.read(dump)));
    effect(() => {
      const [dump, step] = [this.dump.value, this.step.value];
      if (!dump || !this.notes.value?.steps[step]?.isOurs || this.check.value) return;
      const timer = setTimeout(() => void this.run(dump, step), REST);
      return () => clearTimeout(timer);
    });
  }

  /** Not while a lesson waits for an answer, which is about the dump's own pictures. */
  get mayEnter(): boolean {
    return this.store.view.veil.value === "nothing" && !this.store.navigator.isAnswering;
  }

  /** A step that turns out to have no checked decisions stays as it is. */
  enter(decision = 1): void {
    const { view } = this.store;
    const within = view.outerStep();
    const verdict = this.checks.value?.get(within)?.check.verdict ?? "checked";
    if (this.mayEnter && this.notes.value?.steps[within]?.isOurs && verdict === "checked")
      view.moveTo({ within, decision });
  }

  toggle(): void {
    const within = this.store.view.within();
    if (within === undefined) this.enter();
    else this.store.view.goTo(within);
  }

  /** Goes to the remark's step, and to code from its line of source. */
  async showRemark(index: number): Promise<void> {
    const { engine, view, navigator } = this.store;
    const remark = this.notes.value?.remarks[index];
    if (!remark) return;
    view.goTo(remark.step);
    const block = await engine.ask((api) => api.blockOfRemark(index));
    if (block !== undefined) navigator.visit(block);
    this.store.workbench.notify(
      "place",
      block === undefined
        ? `No code in this print is known to come from ${remark.place}. That needs debug info and -print-module-scope.`
        : undefined,
    );
  }

  private async read(dump: Outline): Promise<void> {
    if (!(await this.isOpen(dump))) return;
    const notes = await this.store.engine.ask((api) => api.dumpNotes());
    if (notes) this.known.value = { dump, notes, checks: new Map() };
  }

  private async run(dump: Outline, step: number): Promise<void> {
    const { engine } = this.store;
    if (!(await this.isOpen(dump)) || outerStepOf(engine.shown.peek()) !== step) return;
    const check = await engine.askIdly((api) => api.checkStep(step));
    const known = this.known.peek();
    if (check && known?.dump === dump)
      this.known.value = { ...known, checks: new Map(known.checks).set(step, check) };
  }

  private async isOpen(dump: Outline): Promise<boolean> {
    await this.store.engine.settled();
    return dumpOf(this.store.engine.shown.peek()) === dump;
  }
}
