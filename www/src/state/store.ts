// Puts the page's state together: the document, the view of it, the workbench around it, and what acts on them.

import { batch, computed, effect, untracked } from "@preact/signals";
import type { CoreError } from "#core";
import { hasGenericCosts } from "../compiler/program";
import type { Connect } from "../core/client";
import { Choices } from "./choices";
import { Compilation, type Toolchain } from "./compilation";
import { profileInForce } from "./content";
import { Decisions } from "./decisions";
import { OpenDocument } from "./document";
import { HandEdits } from "./edits";
import { Engine, type Shown, type Wish } from "./engine";
import { Lines } from "./lines";
import { Navigator } from "./navigator";
import { Opener } from "./opener";
import { Presenter } from "./presenter";
import { Profiling } from "./profiling";
import { Programs } from "./programs";
import { Runner } from "./runner";
import { StepFilter } from "./steps";
import { Survey } from "./survey";
import { View } from "./view";
import { Viewer } from "./viewer";
import { Workbench } from "./workbench";
import type { FoundView } from "./workspace";

/** A triple that names no target, with which our passes have the costs that LLVM has without a back end. */
const GENERIC_COSTS = "-mtriple=unknown";

export class Store {
  readonly workbench = new Workbench();
  readonly engine: Engine;
  readonly view: View;
  readonly document: OpenDocument;
  /** The picture, unless it is left over from the document before. */
  readonly current = computed((): Shown | undefined => {
    const shown = this.engine.shown.value;
    return shown?.document === this.document.serial.value ? shown : undefined;
  });
  /** A program has no picture yet. That may take a download, so the one of the document before is not left on show. */
  readonly awaitsProgram = computed(() => this.document.program.value !== undefined && !this.current.value);
  /** The text's refusal, or else the errors that it is drawn with. */
  readonly errors = computed((): CoreError[] => {
    const refusal = this.engine.sourceError.value;
    const ofIr = refusal ? [refusal] : (this.current.value?.outline.errors ?? []);
    if (!this.document.program.value) return ofIr;
    // The lines of a program's IR are nowhere to be seen.
    const unplaced = this.compilation.result.value
      ? ofIr.map(({ cause }) => ({ cause, location: undefined }))
      : [];
    return [...this.compilation.errors.value, ...unplaced];
  });
  /** What the core reads. A program has none until it is compiled. */
  readonly ir = computed((): string | undefined =>
    this.document.program.value ? this.compilation.result.value?.ir : this.document.text.value,
  );

  readonly opener = new Opener(this);
  readonly choices = new Choices(this);
  readonly edits = new HandEdits(this);
  readonly navigator = new Navigator(this);
  readonly viewer = new Viewer(this);
  readonly filter = new StepFilter(this);
  readonly programs = new Programs(this);
  readonly compilation: Compilation;
  readonly lines: Lines;
  readonly decisions: Decisions;
  readonly presenter: Presenter;
  readonly profiling: Profiling;
  readonly runner: Runner;
  readonly survey: Survey;

  constructor(connect: Connect, toolchain?: Toolchain) {
    const isCompiling = computed(() => this.compilation.isPending.value);
    this.engine = new Engine(connect, this.workbench, (wish, found) => this.arrive(wish, found), isCompiling);
    this.view = new View(this.engine);
    this.document = new OpenDocument(this.view);
    this.compilation = new Compilation(this, toolchain);
    this.lines = new Lines(this);
    this.decisions = new Decisions(this);
    this.presenter = new Presenter(this);
    this.profiling = new Profiling(this);
    this.runner = new Runner(this);
    this.survey = new Survey(this.engine);
    effect(() => {
      const wish = this.wish();
      if (wish && wish.document > 0) untracked(() => this.engine.want(wish));
    });
    computed(() => this.errors.value[0]?.location?.excerpt).subscribe((excerpt) => {
      if (excerpt && !this.document.program.peek()) this.workbench.chooseTab("source");
    });
  }

  private wish(): Wish | undefined {
    const [content, { target, lens }] = [this.document.content.value, this.view];
    const { name, source, choice } = content;
    const [document, profile] = [this.document.serial.value, profileInForce(content)];
    const common = { document, name, profile, target: target.value, lens: lens.value };
    if (source.language === "llvm") return { ...common, ir: source.text, choice, sources: source.files };
    const load = this.compiled();
    return load && { ...common, ...load };
  }

  /** While the user types, the last good IR can be stepped through. What goes with another build waits for it. */
  private compiled(): Pick<Wish, "ir" | "choice" | "sources"> | undefined {
    const [result, choice, program] = [
      this.compilation.result.value,
      this.document.choice.value,
      this.document.program.value,
    ];
    if (!result) return undefined;
    const { ir, sources, traced, job } = result;
    const functionName =
      (choice.functionName === job.functionName ? result.functionName : undefined) ?? choice.functionName;
    const isOtherBuild =
      job.program.build !== program?.build || traced?.includes(functionName ?? "") === false;
    if (isOtherBuild && this.compilation.isPending.value) return undefined;
    const isReplayed = !choice.from && job.program.build.level !== "O0" && hasGenericCosts(job.program.build);
    const flags = isReplayed ? [...choice.flags, GENERIC_COSTS] : choice.flags;
    return { ir, sources, choice: { ...choice, functionName, flags } };
  }

  private arrive({ target }: Wish, found: FoundView): void {
    if (target !== this.view.target.peek()) return;
    const isShared = typeof target === "object" && "isShared" in target && target.isShared;
    batch(() => {
      this.view.arrive(found);
      if (!isShared || !found.located || found.located.isExact) return;
      this.workbench.notify(
        "place",
        `This was saved ${found.located.place}, where the function is now different. This is the nearest step.`,
      );
    });
  }
}
