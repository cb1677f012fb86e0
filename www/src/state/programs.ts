// What the user does with a program: sets its build, runs it for counts, and optimises with them.

import { batch, computed } from "@preact/signals";
import type { Anchor } from "#core";
import {
  BEFORE_COUNTING,
  USUAL_BUILD,
  type Build,
  type BuildProfile,
  type Program,
} from "../compiler/program";
import type { ProfileFile } from "./content";
import { passesBeforeProfile } from "./pipeline";
import type { Store } from "./store";
import { LAST_STEP } from "./target";

const START: Anchor = { occurrence: 1 };
const COUNTING = `${BEFORE_COUNTING},pgo-instr-gen`;

export class Programs {
  private optimisations = 0;

  /** The counts of a run of the open program, as long as they fit it. */
  readonly runProfile = computed((): ProfileFile | undefined => {
    const { program, profile } = this.store.document;
    return program.value && profile.value?.isFromRun && !profile.value.isStale ? profile.value : undefined;
  });

  constructor(private readonly store: Store) {}

  change(change: Partial<Program>): void {
    const { document, compilation } = this.store;
    const program = document.program.value;
    compilation.allow();
    if (program) document.edit({ source: { ...program, ...change } });
  }

  setBuild(change: Partial<Build>): void {
    const build = this.store.document.program.value?.build;
    if (build) this.change({ build: { ...build, ...change } });
  }

  /** Makes a run count the front end's IR, unless the user has passes of their own running. */
  prepareRun(): void {
    const { program, choice } = this.store.document;
    const build = program.value?.build;
    if (build && build.level !== "O0" && (!choice.value.from || build.profile)) this.countAt(build.level);
  }

  /** Runs the program first if it must: the counts of -O0, or of other passes, do not fit what clang optimises. */
  async optimise(): Promise<void> {
    const { document, runner, compilation } = this.store;
    const [level, profile, { passes, from }] = [
      document.program.value?.build.level,
      this.runProfile.value,
      document.choice.value,
    ];
    const fits =
      level !== "O0" && !from?.pass && passesBeforeProfile(passes) === passesBeforeProfile(COUNTING);
    compilation.allow();
    if (profile && fits) {
      this.optimiseWith(profile);
      return;
    }
    // The two changes are undone as one.
    const gesture = `optimising ${++this.optimisations}`;
    this.countAt(level === undefined || level === "O0" ? USUAL_BUILD.level : level, gesture);
    await runner.run((counts) => this.optimiseWith(counts, gesture));
  }

  /** Between the timeline with the profile, and its result beside the one without. */
  compare(isCompared: boolean): void {
    const profile = this.store.document.program.value?.build.profile;
    if (profile) this.rebuild({ ...profile, isCompared });
  }

  dropProfile(): void {
    this.rebuild(undefined);
  }

  private optimiseWith({ bytes }: ProfileFile, gesture?: string): void {
    this.rebuild({ text: new TextDecoder().decode(bytes) }, gesture);
  }

  /** Opens at the result. */
  private rebuild(profile: BuildProfile | undefined, gesture?: string): void {
    const { document, view, compilation, workbench } = this.store;
    const program = document.program.value;
    if (!program) return;
    compilation.allow();
    batch(() => {
      document.change(
        {
          source: { ...program, build: { ...program.build, profile } },
          profile: undefined,
          ...document.choosing({ from: undefined, passes: "", functionName: view.functionName.value }),
        },
        gesture,
      );
      view.moveTo(LAST_STEP);
      view.showPanes("both");
      workbench.chooseTab("step");
    });
  }

  private countAt(level: Build["level"], gesture?: string): void {
    const { document, view } = this.store;
    const program = document.program.value;
    if (!program) return;
    const isAsItIs = level === program.build.level && !program.build.profile;
    batch(() => {
      document.change(
        {
          source: isAsItIs ? program : { ...program, build: { ...program.build, level, profile: undefined } },
          profile: undefined,
          ...document.choosing({ from: START, passes: COUNTING, functionName: view.functionName.value }),
        },
        gesture,
      );
      view.moveTo(0);
    });
  }
}
