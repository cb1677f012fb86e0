// What the user has asked for, and the actions that change it.

import { batch, effect, signal } from "@preact/signals";
import type { Location, Style } from "#core";
import { Engine, stepCount, type Wish } from "./engine";
import { DEFAULT_PASSES, SAMPLES, type Sample } from "./samples";

/** Chosen by the user or by the URL. They hold for every file that is opened. */
export interface Preferences {
  passes?: string;
  function?: string;
}

export type View = "both" | "before" | "after";
export type Tab = "step" | "source";

export interface OwnText {
  name: string;
  text: string;
}

const EDITED_SAMPLE = "Edited sample";

export class Store {
  readonly engine = new Engine();
  readonly preferences;
  readonly wish;
  readonly opened = signal<Sample | OwnText>(SAMPLES[0]);
  /** The user's last text and last edited sample, so that trying a sample loses nothing. */
  readonly kept = signal<OwnText[]>([]);
  readonly view = signal<View>("both");
  readonly tab = signal<Tab>("step");
  /** A request to put the cursor at a place in the editor, or else to select all of its text. */
  readonly editorFocus = signal<{ at?: Location } | undefined>(undefined);
  readonly selectedBlock = signal<number | undefined>(undefined);

  constructor(preferences: Preferences) {
    const { text, passes, step } = SAMPLES[0];
    const choice = {
      functionName: preferences.function,
      passes: preferences.passes ?? passes,
      ignoreOptnone: false,
    };
    this.preferences = signal(preferences);
    this.wish = signal<Wish>({
      document: 0,
      text,
      choice,
      step: choice.passes === passes ? step : 1,
      style: "flow",
    });
    effect(() => this.engine.want(this.wish.value));
    effect(() => {
      if (this.engine.sourceError.value?.location) this.tab.value = "source";
    });
    effect(() => {
      if (this.selectedBlock.value !== undefined) this.tab.value = "step";
    });
  }

  openText(own: OwnText): void {
    batch(() => {
      this.keep(own);
      this.open(own.text, this.preferences.value.passes ?? DEFAULT_PASSES, 0);
    });
  }

  openFile(file: File): void {
    // Unlike `File.text`, this follows a byte-order mark.
    const reader = new FileReader();
    reader.onload = () => this.openText({ name: file.name, text: reader.result as string });
    reader.onerror = () => {
      this.engine.sourceError.value = {
        cause: `${file.name} cannot be read. Is it a folder?`,
        location: undefined,
      };
    };
    reader.readAsText(file);
  }

  openSample(sample: Sample): void {
    batch(() => {
      this.opened.value = sample;
      this.open(sample.text, sample.passes, sample.step);
    });
  }

  edit(text: string): void {
    batch(() => {
      const opened = this.opened.value;
      this.keep({ name: "name" in opened ? opened.name : EDITED_SAMPLE, text });
      // The function on show stays, even if typing makes another one the largest.
      const outline = this.engine.shown.value?.outline;
      const { choice } = this.wish.value;
      const functionName = this.engine.sourceError.value
        ? choice.functionName
        : outline?.functions[outline.chosen]?.name;
      this.change({ text, choice: { ...choice, functionName } });
    });
  }

  focusEditor(at?: Location): void {
    this.tab.value = "source";
    this.editorFocus.value = { at };
  }

  choosePasses(passes: string): void {
    this.preferences.value = { ...this.preferences.value, passes };
    this.choose({ passes });
  }

  chooseFunction(name: string): void {
    this.preferences.value = { ...this.preferences.value, function: name };
    this.choose({ functionName: name });
  }

  runOnOptnone(): void {
    this.choose({ ignoreOptnone: true });
  }

  setStyle(style: Style): void {
    this.change({ style });
  }

  goTo(step: number): void {
    const clamped = Math.max(0, Math.min(step, this.lastStep()));
    if (clamped === this.wish.value.step && clamped === this.engine.shown.value?.frame.step) return;
    this.selectedBlock.value = undefined;
    this.change({ step: clamped });
  }

  stepBy(offset: number): void {
    // After a refused text, the wish is for a document that is not the one on show.
    const isRefused = this.engine.sourceError.value && !this.engine.isBusy.value;
    const from = isRefused
      ? (this.engine.shown.value?.frame.step ?? 0)
      : Math.min(this.wish.value.step, this.lastStep());
    this.goTo(from + offset);
  }

  private keep(own: OwnText): void {
    const isOtherKind = ({ name }: OwnText): boolean =>
      (name === EDITED_SAMPLE) !== (own.name === EDITED_SAMPLE);
    this.kept.value = [own, ...this.kept.value.filter(isOtherKind)];
    this.opened.value = own;
  }

  private lastStep(): number {
    const shown = this.engine.shown.value;
    return shown ? stepCount(shown.outline) : 0;
  }

  private open(text: string, passes: string, step: number): void {
    const choice = { functionName: this.preferences.value.function, passes, ignoreOptnone: false };
    this.selectedBlock.value = undefined;
    this.change({ document: this.wish.value.document + 1, text, choice, step });
  }

  private choose(choice: Partial<Wish["choice"]>): void {
    this.selectedBlock.value = undefined;
    this.change({ choice: { ...this.wish.value.choice, ...choice }, step: 0 });
  }

  private change(change: Partial<Wish>): void {
    this.wish.value = { ...this.wish.value, ...change };
  }
}
