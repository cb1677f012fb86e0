// Every function's figures and readable name. They arrive while the core has nothing else to do.

import { computed, signal, type ReadonlySignal } from "@preact/signals";
import type { Figures } from "#core";
import type { Engine } from "./engine";

/** Milliseconds after a new picture, and between slices. */
const DELAY = 400;
const PAUSE = 20;
/** In blocks. */
const LARGE = 200;

export class Survey {
  private readonly state = {
    figures: signal<Figures[]>([]),
    isGivenUp: signal(false),
    demangled: signal(new Map<string, string>()),
  };

  /** By the function's index. It grows as they arrive. */
  readonly figures: ReadonlySignal<Figures[]> = this.state.figures;
  readonly isGivenUp: ReadonlySignal<boolean> = this.state.isGivenUp;
  /** By mangled name. */
  readonly demangled: ReadonlySignal<Map<string, string>> = this.state.demangled;
  private generation = 0;

  constructor(private readonly engine: Engine) {
    computed(() => engine.shown.value?.revision).subscribe(() => void this.run());
  }

  private async run(): Promise<void> {
    const [generation, functions] = [++this.generation, this.engine.shown.peek()?.outline.functions ?? []];
    const isWanted = async (pause: number): Promise<boolean> => {
      await new Promise((resolve) => setTimeout(resolve, pause));
      await this.engine.settled();
      return generation === this.generation;
    };
    [this.state.figures.value, this.state.isGivenUp.value] = [[], false];
    const mangled = functions
      .map(({ name }) => name)
      .filter((name) => isMangled(name) && !this.demangled.peek().has(name));
    if (mangled.length > 0 && (await isWanted(PAUSE))) {
      void this.engine
        .ask((api) => api.demangle(mangled))
        .then((names) => {
          this.state.demangled.value = new Map([
            ...this.demangled.value,
            ...mangled.map((name, index) => [name, names?.[index] ?? name] as const),
          ]);
        });
    }
    // A lone function's figures would only hold up its steps.
    const isLone = functions.length === 1 && (functions[0]?.blocks ?? 0) > LARGE;
    for (
      let pause = DELAY;
      !isLone && this.figures.peek().length < functions.length && (await isWanted(pause));
      pause = PAUSE
    ) {
      const more = await this.engine.askIdly((api) => api.survey(this.figures.peek().length));
      if (generation !== this.generation) return;
      // One that held the user up would do so again.
      if (!more?.length) return void (this.state.isGivenUp.value = true);
      this.state.figures.value = [...this.figures.peek(), ...more];
    }
  }
}

export function isMangled(name: string): boolean {
  return /^_[ZR]/.test(name);
}
