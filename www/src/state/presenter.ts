// The presentation mode, and playing through the steps.

import { computed, effect, signal, type ReadonlySignal } from "@preact/signals";
import type { Store } from "./store";

/** Milliseconds for each step, and more for each character of its reason. */
const PACE = { step: 1200, character: 25 };

export class Presenter {
  private readonly state = { isOn: signal(false), isPlaying: signal(false) };
  readonly isOn: ReadonlySignal<boolean> = this.state.isOn;
  readonly isPlaying: ReadonlySignal<boolean> = this.state.isPlaying;
  private onPage: ((offset: 1 | -1) => void) | undefined;

  constructor(private readonly store: Store) {
    const frame = computed(() => store.engine.shown.value?.frame);
    effect(() => {
      if (!this.isPlaying.value || !frame.value) return;
      const { account } = frame.value;
      if (!store.filter.hasNext()) return void (this.state.isPlaying.value = false);
      const timer = setTimeout(
        () => store.filter.stepBy(1),
        PACE.step + PACE.character * (account?.reason.length ?? 0),
      );
      return () => clearTimeout(timer);
    });
  }

  /** While a lesson is open, a clicker turns its pages. */
  divertClicker(onPage: ((offset: 1 | -1) => void) | undefined): void {
    this.onPage = onPage;
  }

  click(offset: 1 | -1): void {
    if (this.onPage) this.onPage(offset);
    else this.store.filter.stepBy(offset);
  }

  toggle(): void {
    this.state.isOn.value = !this.isOn.value;
  }

  async togglePlaying(): Promise<void> {
    const { view, filter } = this.store;
    if (!this.isPlaying.value && view.step() === view.lastStep() && !filter.hasNext()) {
      view.goTo(0);
      await this.store.engine.settled();
    }
    this.state.isPlaying.value = !this.isPlaying.value;
  }
}
