// What the user has asked for, and the actions that change it.

import { batch, effect, signal } from "@preact/signals";
import type { Choice, HandEdit, Lens, Location, Panes, Veil } from "#core";
import { Camera, type Viewpoint } from "../graph/camera";
import type { Sought } from "../graph/directing";
import { Engine, type ProfileFile, type Wish } from "./engine";
import { History, type State } from "./history";
import { AT_THE_CHANGE, PLAIN, UNFOLDED } from "./lens";
import { Navigator } from "./navigator";
import { functionName, stepCount } from "./outline";
import { Panels } from "./panels";
import { runComments, USE_PROFILE, usingProfile } from "./pipeline";
import { Presenter } from "./presenter";
import { Runner } from "./runner";
import { FIRST_SAMPLE, SAMPLES, type Sample } from "./samples";
import { type Selection } from "./selection";
import { StepFilter } from "./steps";
import { Survey } from "./survey";
import { Viewer } from "./viewer";
import type { Workspace } from "./workspace";

/** Chosen by the user or by the URL. They hold for every file that is opened. */
export interface Preferences {
  passes?: string;
  function?: string;
}

export type Tab = "step" | "profile" | "source";

export type Dialog = "functions" | "search" | "keys" | "export" | "lessons" | "too-long";

export interface OwnText {
  name: string;
  text: string;
}

const EDITED_SAMPLE = "Edited sample";

export class Store {
  readonly engine;
  readonly camera = new Camera();
  readonly history = new History();
  readonly runner;
  readonly panels = new Panels();
  readonly navigator;
  readonly viewer;
  readonly presenter;
  readonly filter;
  readonly survey;
  readonly preferences;
  readonly wish;
  readonly opened = signal<Sample | OwnText>(FIRST_SAMPLE);
  /** The user's last text and last edited sample, so that trying a sample loses nothing. */
  readonly kept = signal<OwnText[]>([]);
  readonly view = signal<Panes>("both");
  readonly tab = signal<Tab>("step");
  /** A request to put the cursor at a place in the editor, or else to select all of its text. */
  readonly editorFocus = signal<{ at?: Location } | undefined>(undefined);
  readonly selection = signal<Selection | undefined>(undefined);
  /** A request to bring blocks into view. */
  readonly sought = signal<Sought | undefined>(undefined);
  /** Where the camera goes for the next picture, in place of following the step. */
  viewpoint: Viewpoint | undefined;
  /** The value or global that the user has clicked, with its `%` or `@`. */
  readonly name = signal<string | undefined>(undefined);
  readonly dialog = signal<Dialog | undefined>(undefined);
  /** A fault that is not in the IR, such as a damaged link. */
  readonly complaint = signal<string | undefined>(undefined);
  /** The text of the lesson that is open, and its number if it is one of ours. */
  readonly lesson = signal<{ text: string; number?: number } | undefined>(undefined);
  readonly veil = signal<Veil>("nothing");
  /** While a lesson waits for a click, it gets the selection. */
  onPick: ((selection: Selection) => void) | undefined;

  /** Grows with each text that the user opens, so that a slow one never replaces a newer one. */
  private openings = 0;
  private following: (() => void) | undefined;

  constructor(startWorker: () => Worker, preferences: Preferences = {}) {
    this.engine = new Engine(startWorker);
    const { text, passes, step } = FIRST_SAMPLE;
    const choice = freshChoice(preferences, preferences.passes ?? passes, []);
    this.preferences = signal(preferences);
    this.wish = signal<Wish>({
      document: 0,
      text,
      choice,
      profile: undefined,
      step: choice.passes === passes ? step : 1,
      lens: PLAIN,
    });
    this.runner = new Runner(this.engine, this.wish, (profile) => this.useProfile(profile));
    this.navigator = new Navigator(this);
    this.viewer = new Viewer(this);
    this.presenter = new Presenter(this);
    this.filter = new StepFilter(this);
    this.survey = new Survey(this.engine);
    effect(() => {
      if (this.engine.sourceError.value?.location) this.tab.value = "source";
    });
  }

  /** Nothing is drawn until then, so that a link or a draft need not replace a sample. */
  start(): void {
    this.following ??= effect(() => this.engine.want(this.wish.value));
  }

  workspace(): Workspace {
    const [{ text, choice, profile, lens }, opened] = [this.wish.value, this.opened.value];
    const name = "name" in opened ? opened.name : opened.title;
    return {
      name,
      text,
      profile,
      choice,
      step: this.step(),
      view: this.view.value,
      lens: { ...lens, part: undefined, place: { ...lens.place, listed: undefined } },
    };
  }

  restore({ name, text, profile, choice, step, view, lens, viewpoint }: Workspace): void {
    batch(() => {
      const sample = SAMPLES.find((sample) => sample.text === text);
      if (sample) this.opened.value = sample;
      else this.keep({ name, text });
      this.open(text, choice, step);
      this.change({ profile, lens });
      [this.view.value, this.viewpoint] = [view, viewpoint];
    });
  }

  /** With the passes that the user has chosen, or else those of its best RUN line, or else none. */
  async openText(own: OwnText, step = 0): Promise<void> {
    const [opening, { passes }] = [++this.openings, this.preferences.value];
    const comments = passes === undefined ? runComments(own.text) : "";
    const line = comments ? (await this.engine.ask((api) => api.runLines(comments)))?.[0] : undefined;
    if (opening !== this.openings) return;
    batch(() => {
      this.lesson.value = undefined;
      this.keep(own);
      this.open(
        own.text,
        freshChoice(this.preferences.value, passes ?? line?.passes ?? "", line?.flags ?? []),
        step,
      );
    });
  }

  openSample(sample: Sample): void {
    this.openings += 1;
    batch(() => {
      [this.opened.value, this.lesson.value] = [sample, undefined];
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
      this.look({ place: AT_THE_CHANGE });
      this.change({ text, choice: { ...choice, functionName: name, edits: [] } });
    });
  }

  /** Opens the details at a tab, and has them scrolled into view. */
  showTab(tab: Tab): void {
    this.tab.value = tab;
    this.panels.setOpen("details", true);
    this.panels.summons.value += 1;
  }

  focusEditor(at?: Location): void {
    this.showTab("source");
    this.editorFocus.value = { at };
  }

  choosePasses(passes: string): void {
    this.preferences.value = { ...this.preferences.value, passes };
    const { passes: old, edits } = this.wish.value.choice;
    const isAppended = old === "" || `${passes},`.startsWith(`${old},`);
    this.choose(
      { passes, from: this.departure() },
      edits.length > 0 && isAppended ? this.step() : 0,
      isAppended ? Infinity : 0,
    );
  }

  /** Passes that this text offers. Unlike typed ones, they do not go on to the next file by themselves. */
  tryPasses(change: Partial<Choice> & { passes: string }): void {
    const preferences = this.preferences.value;
    batch(() => {
      if (preferences.passes !== undefined)
        this.preferences.value = { ...preferences, passes: change.passes };
      this.choose(
        change,
        this.wish.value.choice.edits.length > 0 ? this.step() : 0,
        this.wish.value.choice.passes ? 0 : Infinity,
      );
    });
  }

  chooseFunction(name: string): void {
    this.preferences.value = { ...this.preferences.value, function: name };
    batch(() => {
      this.look({ folds: { ...this.wish.value.lens.folds, loops: [], opened: [] } });
      this.choose(
        { functionName: name, from: undefined },
        this.wish.value.profile ? { endOf: USE_PROFILE } : 0,
      );
    });
  }

  /** Runs our passes on the dump's function as it is on show. */
  leaveTimeline(): void {
    if (this.engine.shown.value?.outline.timeline) this.choose({ from: this.step() }, 0);
  }

  returnToTimeline(): void {
    this.choose({ from: undefined }, this.wish.value.choice.from ?? 0);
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
      this.choose(
        { passes: usingProfile(this.wish.value.choice.passes), from: this.departure() },
        { endOf: USE_PROFILE },
        keptSteps,
      );
      this.tab.value = "profile";
      this.panels.setOpen("details", true);
      // The last step changes little, and the tables need the room.
      this.view.value = "after";
    });
  }

  setProfile(profile: ProfileFile): void {
    this.change({ profile });
  }

  dropProfile(): void {
    batch(() => {
      this.change({ profile: undefined });
      this.choose({ passes: this.wish.value.choice.passes.replace(USE_PROFILE, "pgo-instr-gen") }, 0);
    });
  }

  /** Brings a block of any function into view, or one of its edges, with its counts. */
  seek(name: string, block: number | undefined, edge?: number): void {
    if (name !== this.functionName()) this.chooseFunction(name);
    if (block === undefined) return;
    if (edge === undefined) this.navigator.reveal(block);
    else this.navigator.revealEdge(block, edge);
  }

  look(lens: Partial<Lens>): void {
    this.change({ lens: { ...this.wish.value.lens, ...lens } });
  }

  select(selection: Selection | undefined): void {
    if (selection && this.onPick) {
      this.onPick(selection);
      return;
    }
    batch(() => {
      [this.selection.value, this.name.value] = [selection, undefined];
      if (selection) this.tab.value = "step";
      // A lesson hides the details until they are wanted.
      if (selection && this.lesson.value) this.panels.setOpen("details", true);
      if (!selection || "block" in selection) this.viewer.list(selection?.block);
    });
  }

  /** `place` is the block in which the name was found. It stays as it is drawn. */
  lookUp(name: string, place: Selection): void {
    batch(() => {
      [this.selection.value, this.name.value, this.tab.value] = [place, name, "step"];
      this.panels.setOpen("details", true);
    });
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

  /** To the next step that the list shows. */
  stepBy(offset: 1 | -1): void {
    this.goTo(this.filter.next(Math.min(this.step(), this.lastStep()), offset));
  }

  functionName(): string | undefined {
    return functionName(this.engine.shown.value?.outline);
  }

  /** The step on show or, while the core is catching up, the one that will be. */
  step(): number {
    const { step } = this.wish.value;
    return this.engine.isBusy.value && typeof step === "number"
      ? step
      : (this.engine.shown.value?.frame.step ?? 0);
  }

  lastStep(): number {
    const shown = this.engine.shown.value;
    return shown ? stepCount(shown.outline) : 0;
  }

  /** In a dump, the point from which our passes run, or would. */
  private departure(): number | undefined {
    const { shown } = this.engine;
    const isTimeline = shown.value?.outline.timeline && shown.value.document === this.wish.value.document;
    return isTimeline ? this.step() : this.wish.value.choice.from;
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
    this.complaint.value = undefined;
    this.look({ folds: UNFOLDED, scope: "auto" });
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
    this.selection.value = this.name.value = undefined;
    this.change({ ...change, lens: { ...lens, part: undefined, place: AT_THE_CHANGE } });
  }

  private change(change: Partial<Wish>): void {
    this.wish.value = { ...this.wish.value, ...change };
  }
}

function freshChoice(preferences: Preferences, passes: string, flags: string[]): Choice {
  return {
    functionName: preferences.function,
    passes,
    flags,
    edits: [],
    ignoreOptnone: false,
    from: undefined,
  };
}
