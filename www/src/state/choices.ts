// The choice of function, passes, flags and profile.

import { batch, signal, type ReadonlySignal } from "@preact/signals";
import type { Anchor, Choice } from "#core";
import type { ProfileFile } from "./content";
import type { Target } from "./engine";
import { USE_PROFILE, usingProfile, withoutProfile } from "./pipeline";
import type { Store } from "./store";

/** Chosen by the user or by the URL. They hold for every file that is opened. */
export interface Preferences {
  passes?: string;
  function?: string;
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
    const from = await this.departure();
    const { passes: old, edits } = document.choice.value;
    const isAppended = old === "" || `${passes},`.startsWith(`${old},`);
    batch(() => {
      this.prefer({ ...this.preferences.value, passes });
      this.choose({ passes, from }, edits.length > 0 && isAppended ? view.step() : 0);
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

  /** Without a name, the largest. */
  chooseFunction(name: string | undefined, target?: Target): void {
    const { document, view } = this.store;
    batch(() => {
      this.prefer({ ...this.preferences.value, function: name });
      document.adjust(document.choosing({ functionName: name, from: undefined }));
      view.look({ folds: { ...view.lens.value.folds, loops: [], opened: [] } });
      view.moveTo(target ?? (document.profile.value ? { endOf: USE_PROFILE } : 0));
    });
  }

  /** Runs our passes on the dump's function as it is on show. */
  async leaveTimeline(): Promise<void> {
    const from = await this.departure();
    if (from !== this.store.document.choice.value.from) this.choose({ from }, 0);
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
    const { document, view, workbench } = this.store;
    const from = await this.departure();
    const { passes } = document.choice.value;
    const old = document.profile.value?.passesBefore;
    const passesBefore = old !== undefined && usingProfile(old) === passes ? old : passes;
    const change = {
      profile: { ...file, passesBefore },
      ...document.choosing({ passes: usingProfile(passes), from }),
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

  /** In a dump, the point from which our passes run, or would. */
  private async departure(): Promise<Anchor | undefined> {
    const { engine, document, view } = this.store;
    const isTimeline = this.store.current.value?.outline.timeline;
    const step = view.step();
    const bookmark = isTimeline ? await engine.ask((api) => api.bookmark(step)) : undefined;
    return bookmark?.at ?? document.choice.value.from;
  }

  private choose(change: Partial<Choice>, target: Target): void {
    const { document, view } = this.store;
    batch(() => {
      document.change(document.choosing(change));
      view.moveTo(target);
    });
  }
}
