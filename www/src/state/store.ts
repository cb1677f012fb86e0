// What the user has asked for, and the actions that change it.

import { batch, effect, signal } from "@preact/signals";
import type { Choice, HandEdit, Lens, Location } from "#core";
import { Engine, type ProfileFile, type Wish } from "./engine";
import { History, type State } from "./history";
import { functionName, stepCount } from "./outline";
import { USE_PROFILE, usingProfile } from "./pipeline";
import { Runner } from "./runner";
import { DEFAULT_PASSES, FIRST_SAMPLE, type Sample } from "./samples";
import { blockSelection, type Selection } from "./selection";

/** Chosen by the user or by the URL. They hold for every file that is opened. */
export interface Preferences {
  passes?: string;
  function?: string;
}

export type View = "both" | "before" | "after";
export type Tab = "step" | "profile" | "source";

export interface OwnText {
  name: string;
  text: string;
}

const EDITED_SAMPLE = "Edited sample";

export class Store {
  readonly engine = new Engine();
  readonly history = new History();
  readonly runner;
  readonly preferences;
  readonly wish;
  readonly opened = signal<Sample | OwnText>(FIRST_SAMPLE);
  /** The user's last text and last edited sample, so that trying a sample loses nothing. */
  readonly kept = signal<OwnText[]>([]);
  readonly view = signal<View>("both");
  readonly tab = signal<Tab>("step");
  /** A request to put the cursor at a place in the editor, or else to select all of its text. */
  readonly editorFocus = signal<{ at?: Location } | undefined>(undefined);
  readonly selection = signal<Selection | undefined>(undefined);
  /** A request to bring a block into view. */
  readonly sought = signal<{ block: number } | undefined>(undefined);

  constructor(preferences: Preferences) {
    const { text, passes, step } = FIRST_SAMPLE;
    const choice = freshChoice(preferences, preferences.passes ?? passes, []);
    this.preferences = signal(preferences);
    this.wish = signal<Wish>({
      document: 0,
      text,
      choice,
      profile: undefined,
      step: choice.passes === passes ? step : 1,
      lens: { style: "flow", overlays: [], part: undefined },
    });
    this.runner = new Runner(this.engine, this.wish, (profile) => this.useProfile(profile));
    effect(() => this.engine.want(this.wish.value));
    effect(() => {
      if (this.engine.sourceError.value?.location) this.tab.value = "source";
    });
  }

  openText(own: OwnText): void {
    batch(() => {
      this.keep(own);
      this.open(
        own.text,
        freshChoice(this.preferences.value, this.preferences.value.passes ?? DEFAULT_PASSES, []),
        0,
      );
    });
  }

  openSample(sample: Sample): void {
    batch(() => {
      this.opened.value = sample;
      this.open(sample.text, freshChoice(this.preferences.value, sample.passes, sample.flags), sample.step);
    });
  }

  edit(text: string): void {
    batch(() => {
      const opened = this.opened.value;
      this.keep({ name: "name" in opened ? opened.name : EDITED_SAMPLE, text });
      // The function on show stays, even if typing makes another one the largest.
      const { choice } = this.wish.value;
      const name = this.engine.sourceError.value ? choice.functionName : this.functionName();
      // Hand edits name blocks of the old text.
      this.history.clear();
      this.selection.value = undefined;
      this.change({ text, choice: { ...choice, functionName: name, edits: [] } });
    });
  }

  focusEditor(at?: Location): void {
    this.tab.value = "source";
    this.editorFocus.value = { at };
  }

  choosePasses(passes: string): void {
    this.preferences.value = { ...this.preferences.value, passes };
    const { passes: old, edits } = this.wish.value.choice;
    const isAppended = old === "" || `${passes},`.startsWith(`${old},`);
    this.choose({ passes }, edits.length > 0 && isAppended ? this.step() : 0, isAppended ? Infinity : 0);
  }

  chooseFunction(name: string): void {
    this.preferences.value = { ...this.preferences.value, function: name };
    this.choose({ functionName: name }, this.wish.value.profile ? { endOf: USE_PROFILE } : 0);
  }

  /** `true` is a flag without a value; `false` removes the flag. */
  setFlag(name: string, value: string | boolean): void {
    const others = this.wish.value.choice.flags.filter((flag) => flag.split("=")[0] !== name);
    const flags = value === false ? others : [...others, value === true ? name : `${name}=${value}`];
    this.choose({ flags }, this.wish.value.step);
  }

  flag(name: string): string | undefined {
    const flag = this.wish.value.choice.flags.find((flag) => flag.split("=")[0] === name);
    return flag?.slice(name.length + 1);
  }

  runOnOptnone(): void {
    this.choose({ ignoreOptnone: true }, 0);
  }

  /** Opens where all the counts are known. */
  useProfile(profile: ProfileFile): void {
    batch(() => {
      this.change({ profile });
      const keptSteps = this.engine.shown.value?.outline.stepsBeforeProfile;
      this.choose({ passes: usingProfile(this.wish.value.choice.passes) }, { endOf: USE_PROFILE }, keptSteps);
      this.tab.value = "profile";
      // The last step changes little, and the tables need the room.
      this.view.value = "after";
    });
  }

  dropProfile(): void {
    batch(() => {
      this.change({ profile: undefined });
      this.choose({ passes: this.wish.value.choice.passes.replace(USE_PROFILE, "pgo-instr-gen") }, 0);
    });
  }

  /** Brings a block of any function into view, with its counts. */
  seek(name: string, block: number | undefined): void {
    batch(() => {
      if (name !== this.functionName()) this.chooseFunction(name);
      if (block === undefined) return;
      this.selection.value = blockSelection(block);
      this.sought.value = { block };
    });
  }

  look(lens: Partial<Lens>): void {
    this.change({ lens: { ...this.wish.value.lens, ...lens } });
  }

  select(selection: Selection | undefined): void {
    this.selection.value = selection;
    if (selection) this.tab.value = "step";
  }

  editByHand(edit: HandEdit): void {
    batch(() => {
      const selection = this.selection.value;
      this.moveTo(this.history.edit(this.state(), edit));
      if (edit.kind === "setProbability") this.selection.value = selection;
    });
  }

  undo(): void {
    this.moveTo(this.history.travel(this.state(), this.history.past, this.history.future));
  }

  redo(): void {
    this.moveTo(this.history.travel(this.state(), this.history.future, this.history.past));
  }

  goTo(step: number): void {
    const clamped = Math.max(0, Math.min(step, this.lastStep()));
    if (clamped === this.wish.value.step && clamped === this.engine.shown.value?.frame.step) return;
    this.moveTo({ step: clamped });
  }

  stepBy(offset: number): void {
    this.goTo(Math.min(this.step(), this.lastStep()) + offset);
  }

  functionName(): string | undefined {
    return functionName(this.engine.shown.value?.outline);
  }

  /** The step on show or, while the core is catching up, the one that will be. */
  private step(): number {
    const { step } = this.wish.value;
    return this.engine.isBusy.value && typeof step === "number"
      ? step
      : (this.engine.shown.value?.frame.step ?? 0);
  }

  private lastStep(): number {
    const shown = this.engine.shown.value;
    return shown ? stepCount(shown.outline) : 0;
  }

  private state(): State {
    return { choice: this.wish.value.choice, step: this.step() };
  }

  private keep(own: OwnText): void {
    const isOtherKind = ({ name }: OwnText): boolean =>
      (name === EDITED_SAMPLE) !== (own.name === EDITED_SAMPLE);
    this.kept.value = [own, ...this.kept.value.filter(isOtherKind)];
    this.opened.value = own;
  }

  private open(text: string, choice: Choice, step: number): void {
    this.history.clear();
    if (this.wish.value.profile) this.view.value = "both";
    this.moveTo({ document: this.wish.value.document + 1, text, choice, step, profile: undefined });
  }

  private choose(change: Partial<Choice>, step: Wish["step"], keptSteps = 0): void {
    const choice = this.history.choose(this.state(), { ...this.wish.value.choice, ...change }, keptSteps);
    this.moveTo({ choice, step });
  }

  /** What was selected or unfolded belongs to the step that is left. */
  private moveTo(change: Partial<Wish> | undefined): void {
    if (!change) return;
    const { lens } = this.wish.value;
    this.selection.value = undefined;
    this.change({ ...change, lens: lens.part ? { ...lens, part: undefined } : lens });
  }

  private change(change: Partial<Wish>): void {
    this.wish.value = { ...this.wish.value, ...change };
  }
}

function freshChoice(preferences: Preferences, passes: string, flags: string[]): Choice {
  return { functionName: preferences.function, passes, flags, edits: [], ignoreOptnone: false };
}
