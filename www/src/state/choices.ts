// The choice of function, passes, flags and profile.

import { batch, signal, type ReadonlySignal } from "@preact/signals";
import type { Choice } from "#core";
import { capitalised } from "../text";
import type { ProfileFile } from "./content";
import { isComparison } from "./outline";
import { USE_PROFILE, usingProfile, withoutProfile } from "./pipeline";
import type { Store } from "./store";
import type { Target } from "./target";

/** Chosen by the user or by the URL. They hold for every file that is opened. */
export interface Preferences {
  passes?: string;
  function?: string;
}

function readsProfile({ title }: { title: string }): boolean {
  return title.startsWith("PGOInstrumentationUse");
}

export class Choices {
  private readonly preferred = signal<Preferences>({});
  readonly preferences: ReadonlySignal<Preferences> = this.preferred;

  constructor(private readonly store: Store) {}

  prefer(preferences: Preferences): void {
    this.preferred.value = preferences;
  }

  async choosePasses(passes: string): Promise<void> {
    const { document, view } = this.store;
    const point = await this.departure();
    if (!point) return;
    const { passes: old, edits } = document.choice.value;
    const isAppended = old === "" || `${passes},`.startsWith(`${old},`);
    batch(() => {
      this.prefer({ ...this.preferences.value, passes });
      this.choose({ passes, ...point }, edits.length > 0 && isAppended ? view.step() : 0);
    });
  }

  /** Passes that this text offers. Unlike typed ones, they do not go on to the next file by themselves. */
  tryPasses(change: Partial<Choice> & { passes: string }): void {
    const [{ document, view }, preferences] = [this.store, this.preferences.value];
    batch(() => {
      if (preferences.passes !== undefined) this.prefer({ ...preferences, passes: change.passes });
      this.choose(change, document.choice.value.edits.length > 0 ? view.step() : 0);
    });
  }

  /** Without a name, the largest. A `target` among our passes `keepsOrigin`, the start of a dump that they run from. */
  chooseFunction(name: string | undefined, target?: Target, keepsOrigin = false): void {
    const { document, view } = this.store;
    // The counts of a run from a timeline's start are every function's.
    const { from } = document.choice.value;
    const kept = (keepsOrigin || document.profile.value) && !from?.pass ? from : undefined;
    batch(() => {
      this.prefer({ ...this.preferences.value, function: name });
      document.adjust(document.choosing({ functionName: name, from: kept }));
      view.look({ folds: { ...view.lens.value.folds, loops: [], opened: [] } });
      view.moveTo(target ?? this.firstSight());
    });
  }

  /** Runs our passes on the dump's function as it is on show. Says whether they can run there. */
  async leaveTimeline(): Promise<boolean> {
    const point = await this.departure();
    if (point && point.from !== this.store.document.choice.value.from) this.choose(point, 0);
    return point !== undefined;
  }

  returnToTimeline(): void {
    this.choose({ from: undefined }, this.store.engine.shown.value?.outline.origin?.step ?? 0);
  }

  /** `true` is a flag without a value; `false` removes the flag. */
  setFlag(name: string, value: string | boolean): void {
    const others = this.store.document.choice.value.flags.filter((flag) => flag.split("=")[0] !== name);
    const flags = value === false ? others : [...others, value === true ? name : `${name}=${value}`];
    this.choose({ flags }, this.store.view.target.value);
  }

  flag(name: string): string | undefined {
    const flag = this.store.document.choice.value.flags.find((flag) => flag.split("=")[0] === name);
    return flag?.slice(name.length + 1);
  }

  runOnOptnone(): void {
    this.choose({ ignoreOptnone: true }, 0);
  }

  /** Opens where all the counts are known. One that can be made again, as by a run, is not the user's own. */
  async useProfile(file: ProfileFile, isOwn: boolean): Promise<void> {
    const { document, view, workbench, decisions } = this.store;
    // A dump's own pass has read it, and ours needs it to be checked against that.
    if (this.store.current.value?.outline.timeline && decisions.notes.value?.steps.some(readsProfile)) {
      document.edit({ profile: file });
      return;
    }
    const point = await this.departure();
    if (!point) return;
    const { passes } = document.choice.value;
    const old = document.profile.value?.passesBefore;
    const passesBefore = old !== undefined && usingProfile(old) === passes ? old : passes;
    const change = {
      profile: { ...file, passesBefore },
      ...document.choosing({ passes: usingProfile(passes), countsWithEdits: false, ...point }),
    };
    batch(() => {
      if (isOwn) document.edit(change);
      else document.change(change);
      view.moveTo({ endOf: USE_PROFILE });
      // The last step changes little, and the tables need the room.
      view.showPanes("after");
      workbench.chooseTab("profile");
      workbench.panels.setOpen("details", true);
    });
  }

  dropProfile(): void {
    const { document, view } = this.store;
    const passes = withoutProfile(document.choice.value.passes, document.profile.value?.passesBefore);
    batch(() => {
      document.change({ profile: undefined, ...document.choosing({ passes }) });
      view.moveTo(0);
    });
  }

  /** Where a newly chosen function opens: at its counts, or as it is in the second of two files. */
  private firstSight(): Target {
    if (this.store.document.profile.value) return { endOf: USE_PROFILE };
    return isComparison(this.store.current.value?.outline) ? 1 : 0;
  }

  /** In a dump, the point from which our passes run, or would. Nothing if they cannot, which it says. */
  private async departure(): Promise<Pick<Choice, "from"> | undefined> {
    const { engine, document, view, workbench } = this.store;
    const isTimeline = this.store.current.value?.outline.timeline;
    // No print has the function between two decisions, so ours run on what their pass found.
    const within = view.within();
    const step = within === undefined ? view.step() : within - 1;
    const answer = isTimeline ? await engine.ask((api) => api.departure(step)) : undefined;
    if (!answer) return { from: document.choice.value.from };
    workbench.complain("refusal" in answer ? `${capitalised(answer.refusal.cause)}.` : undefined);
    return "value" in answer ? { from: answer.value } : undefined;
  }

  private choose(change: Partial<Choice>, target: Target): void {
    const { document, view } = this.store;
    batch(() => {
      document.change(document.choosing(change));
      view.moveTo(target);
    });
  }
}
