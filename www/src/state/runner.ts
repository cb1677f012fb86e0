// The interpreter's run: what to call, what it has printed, and how it ended.

import { batch, computed, signal, type ReadonlySignal } from "@preact/signals";
import type { Finish, Signature, Whereabouts } from "#core";
import type { ProfileFile } from "./content";
import { functionName } from "./outline";
import type { Store } from "./store";

export interface Printed {
  isError: boolean;
  text: string;
}

export const RUN_PROFILE = "run.proftext";

/** For wasm32, clang renames a `main` that takes arguments. */
const MAINS = ["main", "__main_argc_argv"];

/** Characters. Of more, the end is kept. */
const MOST_OUTPUT = 100_000;

export class Runner {
  private readonly state = {
    isRunning: signal(false),
    instructions: signal(0),
    output: signal<Printed[]>([]),
    finish: signal<Finish | undefined>(undefined),
    refusal: signal<string | undefined>(undefined),
    replayed: signal<Whereabouts | undefined>(undefined),
  };

  readonly isRunning: ReadonlySignal<boolean> = this.state.isRunning;
  readonly instructions: ReadonlySignal<number> = this.state.instructions;
  readonly output: ReadonlySignal<Printed[]> = this.state.output;
  readonly finish: ReadonlySignal<Finish | undefined> = this.state.finish;
  /** Why the run could not start. */
  readonly refusal: ReadonlySignal<string | undefined> = this.state.refusal;
  /** Where a replay of the run is. */
  readonly replayed: ReadonlySignal<Whereabouts | undefined> = this.state.replayed;
  private readonly chosenEntry = signal<string | undefined>(undefined);
  /** What the user has typed, by function and parameter. */
  private readonly typed = signal<Record<string, string>>({});
  /** The user's choice, or else `main`, or else the function on show. */
  readonly entry = computed(() => {
    const outline = this.store.engine.shown.value?.outline;
    const isDefined = (wanted?: string): boolean =>
      outline?.functions.some(({ name }) => name === wanted) ?? false;
    return [this.chosenEntry.value, ...MAINS].find(isDefined) ?? functionName(outline) ?? "";
  });

  /** Grows with each run and each new text, which ends the run before. */
  private generation = 0;
  private shouldStop = false;

  constructor(private readonly store: Store) {
    store.document.text.subscribe(() => this.clear());
    store.document.serial.subscribe(() => {
      this.clear();
      [this.chosenEntry.value, this.typed.value] = [undefined, {}];
    });
  }

  /** One for each parameter, or one for a whole command line. */
  fields({ takesCommandLine, parameters }: Signature): { key: string; label: string; value: string }[] {
    const asked = takesCommandLine ? [{ name: "Arguments", typeName: "", example: "" }] : parameters;
    return asked.map(({ name, typeName, example }) => {
      const key = `${this.entry.value} ${name}`;
      return { key, label: `${typeName} ${name}`.trim(), value: this.typed.value[key] ?? example };
    });
  }

  stop(): void {
    this.shouldStop = true;
  }

  chooseEntry(name: string): void {
    this.chosenEntry.value = name;
  }

  type(key: string, value: string): void {
    this.typed.value = { ...this.typed.value, [key]: value };
  }

  typeInput(input: string): void {
    this.store.document.edit({ input }, "input");
  }

  replayAt(place: Whereabouts | undefined): void {
    this.state.replayed.value = place;
  }

  /** In a dump, it runs the module as it is at the step on show. */
  async run(onProfile = (profile: ProfileFile): void => void this.show(profile)): Promise<void> {
    this.clear();
    const generation = this.generation;
    this.state.isRunning.value = true;
    if (this.store.document.program.peek()) this.store.programs.prepareRun();
    else if (!(await this.store.choices.leaveTimeline())) {
      this.clear();
      return;
    }
    await this.store.engine.settled();
    if (this.store.compilation.errors.peek().length > 0) return void (this.state.isRunning.value = false);
    const start = await this.store.engine.ask(async (api) => {
      const signature = await api.signature(this.entry.value);
      const values = signature ? this.fields(signature).map(({ value }) => value) : [];
      const words = signature?.takesCommandLine ? values.flatMap((line) => line.match(/\S+/g) ?? []) : values;
      return api.startRun(this.entry.value, words, this.store.document.content.peek().input ?? "");
    });
    if (generation !== this.generation) return;
    if (start && "refusal" in start) this.state.refusal.value = start.refusal.cause;
    else if (start) await this.follow(generation, onProfile);
    if (generation === this.generation) this.state.isRunning.value = false;
  }

  /** Turns to the function that the user called, if that never got to the one on show. */
  private async show(profile: ProfileFile): Promise<void> {
    const [{ choices, engine, document }, called, generation] = [
      this.store,
      this.chosenEntry.value,
      this.generation,
    ];
    await choices.useProfile(profile, false);
    await engine.settled();
    if (called !== this.entry.value || document.choice.value.from) return;
    const report = await engine.ask((api) => api.functionReport());
    if (report?.summary.fit === "neverRan" && generation === this.generation) choices.chooseFunction(called);
  }

  private async follow(generation: number, onProfile: (profile: ProfileFile) => void): Promise<void> {
    // A slice may end inside a character.
    const [out, errors] = [new TextDecoder(), new TextDecoder()];
    while (!this.finish.value) {
      const progress = await this.store.engine.ask((api) => api.advanceRun(this.shouldStop));
      if (!progress || generation !== this.generation) return;
      const { finish } = progress;
      batch(() => {
        const printed = progress.output.map(([isError, bytes]) => ({
          isError,
          text: (isError ? errors : out).decode(bytes, { stream: true }),
        }));
        if (printed.length > 0) this.state.output.value = lastPart([...this.output.value, ...printed]);
        this.state.instructions.value = progress.instructions;
        this.state.finish.value = finish;
        if (finish)
          onProfile({ name: RUN_PROFILE, bytes: new TextEncoder().encode(finish.profile), isFromRun: true });
      });
    }
  }

  private clear(): void {
    this.generation += 1;
    this.shouldStop = false;
    batch(() => {
      this.state.isRunning.value = false;
      this.state.instructions.value = 0;
      this.state.output.value = [];
      this.state.finish.value = this.state.refusal.value = this.state.replayed.value = undefined;
    });
  }
}

function lastPart(pieces: Printed[]): Printed[] {
  const kept = [];
  let room = MOST_OUTPUT;
  for (const { isError, text } of pieces.toReversed()) {
    kept.push({ isError, text: text.length > room ? `…${text.slice(text.length - room)}` : text });
    room -= text.length;
    if (room < 0) break;
  }
  return kept.reverse();
}
