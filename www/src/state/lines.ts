// The lines of source beside the picture: what the step has on each, and which one the user has selected.

import { batch, computed, signal, type ReadonlySignal } from "@preact/signals";
import type { LineCode, SourceLine, SourceMap, SourceText } from "#core";
import { filesOf } from "../compiler/program";
import type { Shown } from "./engine";
import type { Selection } from "./selection";
import type { Store } from "./store";

export interface LinePlace {
  file: string;
  line: number;
}

/** `sources` are the texts that its lines are of, which a program may have left behind. */
export type Mapped = SourceMap & { sources: SourceText[]; shown: Shown };

/** Why a line is lit, from the weakest. */
export type Light = "subject" | "block" | "instruction";

export class Lines {
  private readonly state = {
    mapped: signal<Mapped | undefined>(undefined),
    selected: signal<LinePlace | undefined>(undefined),
    file: signal<string | undefined>(undefined),
  };

  /** A program's files, or those that the user has put beside IR. */
  readonly files = computed((): SourceText[] => {
    const source = this.store.document.source.value;
    return source.language === "llvm" ? (source.files ?? []) : filesOf(source);
  });
  /** The one in the pane. */
  readonly file = computed(
    (): SourceText | undefined =>
      this.files.value.find(({ name }) => name === this.state.file.value) ?? this.files.value[0],
  );
  readonly selected: ReadonlySignal<LinePlace | undefined> = this.state.selected;
  readonly mapped = computed(() => {
    const mapped = this.state.mapped.value;
    return mapped?.shown.document === this.store.document.serial.value ? mapped : undefined;
  });
  /** The selected line, unless its text is ahead of the picture's. */
  readonly sought = computed((): LinePlace | undefined => {
    const place = this.selected.value;
    const textIn = (files: SourceText[] = []): string | undefined =>
      files.find(({ name }) => name === place?.file)?.text;
    return textIn(this.mapped.value?.sources) === textIn(this.files.value) ? place : undefined;
  });
  /** What the function on show has from it. */
  readonly selectedLine = computed((): SourceLine | undefined => {
    const [mapped, place] = [this.mapped.value, this.sought.value];
    const isIt = ({ file, line }: SourceLine): boolean =>
      line === place?.line && mapped?.sources[file]?.name === place.file;
    return mapped?.lines.find(isIt);
  });
  /** The selection's lines or, without one, the step's. */
  readonly lit = computed((): Map<SourceLine, Light> => {
    const [lines, selection] = [this.mapped.value?.lines ?? [], this.store.view.selection.value];
    const lights = lines.map((line) => [line, lightOf(line, selection)] as const);
    return new Map(lights.flatMap(([line, light]) => (light ? [[line, light] as const] : [])));
  });

  constructor(private readonly store: Store) {
    store.engine.painted.subscribe((shown) => void this.map(shown));
    store.document.serial.subscribe(() => (this.state.selected.value = this.state.file.value = undefined));
    store.view.selection.subscribe((selection) => selection && this.deselect());
  }

  showFile(name: string): void {
    this.state.file.value = name;
  }

  /** It stays selected from step to step. */
  select(place: LinePlace): void {
    batch(() => {
      if (this.store.view.selection.peek()) this.store.navigator.select(undefined);
      this.state.selected.value = place;
      this.showFile(place.file);
    });
  }

  deselect(): void {
    this.state.selected.value = undefined;
  }

  /** Selects a line, and brings its hottest block into view. If it `mayLeave`, that may be another function's. */
  async visit(place: LinePlace, mayLeave: boolean): Promise<void> {
    const { engine, view, choices, navigator } = this.store;
    if (view.veil.peek() !== "nothing") return;
    this.select(place);
    const hits = await engine.ask((api) => api.search(view.step(), `${place.file}:${place.line}`));
    if (place !== this.selected.peek() || this.store.compilation.errors.peek().length > 0) return;
    if (hits?.list[0]) navigator.bringIntoView(hits.list[0].block);
    else if (hits?.elsewhere !== undefined && mayLeave) {
      choices.chooseFunction(hits.elsewhere);
      await engine.settled();
      await this.visit(place, false);
    }
  }

  private async map(shown: Shown | undefined): Promise<void> {
    const { engine } = this.store;
    const last = this.state.mapped.peek()?.shown;
    if (!shown?.sources) return void (this.state.mapped.value = undefined);
    if (last?.outline === shown.outline && last.frame.step === shown.frame.step) return;
    // A newer picture is on its way, and the core may already hold its text.
    await engine.idle();
    if (engine.shown.peek() !== shown) return;
    const map = await engine.askIdly((api) => api.sourceMap(shown.frame.step));
    if (map) this.state.mapped.value = { ...map, sources: shown.sources, shown };
  }
}

function lightOf(line: SourceLine, selection: Selection | undefined): Light | undefined {
  if (!selection) return line.isSubject ? "subject" : undefined;
  const code: LineCode = selection.side === "before" ? line.before : line.after;
  if ("edge" in selection) return code.terminated.includes(selection.edge.from) ? "instruction" : undefined;
  if (!code.blocks.includes(selection.block)) return undefined;
  return code.instructions.includes(selection.instruction ?? -1) ? "instruction" : "block";
}
