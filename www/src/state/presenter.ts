// The presentation mode, and playing through the steps.

import { computed, effect, signal } from "@preact/signals";
import type { Store } from "./store";

/** Milliseconds for each step, and more for each character of its reason. */
const PACE = { step: 1200, character: 25 };

export class Presenter {
  readonly isOn = signal(false);
  readonly isPlaying = signal(false);

  constructor(private readonly store: Store) {
    const frame = computed(() => store.engine.shown.value?.frame);
    effect(() => {
      if (!this.isPlaying.value || !frame.value) return;
      const { step, account } = frame.value;
      if (store.filter.next(step, 1) === step) return void (this.isPlaying.value = false);
      const timer = setTimeout(
        () => store.stepBy(1),
        PACE.step + PACE.character * (account?.reason.length ?? 0),
      );
      return () => clearTimeout(timer);
    });
  }

  toggle(): void {
    this.isOn.value = !this.isOn.value;
  }

  async togglePlaying(): Promise<void> {
    if (!this.isPlaying.value && this.store.step() === this.store.lastStep()) {
      this.store.goTo(0);
      await this.store.engine.settled();
    }
    this.isPlaying.value = !this.isPlaying.value;
  }
}
