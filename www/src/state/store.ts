// Puts the page's state together: the document, the view of it, the workbench around it, and what acts on them.

import { batch, computed, effect, untracked } from "@preact/signals";
import type { CoreError } from "#core";
import type { Connect } from "../core/client";
import { Choices } from "./choices";
import { irOf, profileInForce } from "./content";
import { Decisions } from "./decisions";
import { OpenDocument } from "./document";
import { HandEdits } from "./edits";
import { Engine, type Shown, type Wish } from "./engine";
import { Navigator } from "./navigator";
import { Opener } from "./opener";
import { Presenter } from "./presenter";
import { Runner } from "./runner";
import { StepFilter } from "./steps";
import { Survey } from "./survey";
import { View } from "./view";
import { Viewer } from "./viewer";
import { Workbench } from "./workbench";
import type { FoundView } from "./workspace";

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
  /** The text's refusal, or else the errors that it is drawn with. */
  readonly errors = computed((): CoreError[] => {
    const refusal = this.engine.sourceError.value;
    return refusal ? [refusal] : (this.current.value?.outline.errors ?? []);
  });

  readonly opener = new Opener(this);
  readonly choices = new Choices(this);
  readonly edits = new HandEdits(this);
  readonly navigator = new Navigator(this);
  readonly viewer = new Viewer(this);
  readonly filter = new StepFilter(this);
  readonly decisions: Decisions;
  readonly presenter: Presenter;
  readonly runner: Runner;
  readonly survey: Survey;

  constructor(connect: Connect) {
    this.engine = new Engine(connect, this.workbench, (wish, found) => this.arrive(wish, found));
    this.view = new View(this.engine);
    this.document = new OpenDocument(this.view);
    this.decisions = new Decisions(this);
    this.presenter = new Presenter(this);
    this.runner = new Runner(this);
    this.survey = new Survey(this.engine);
    effect(() => {
      const wish = this.wish();
      if (wish.document > 0) untracked(() => this.engine.want(wish));
    });
    computed(() => this.errors.value[0]?.location?.excerpt).subscribe((excerpt) => {
      if (excerpt) this.workbench.chooseTab("source");
    });
  }

  private wish(): Wish {
    const [content, { target, lens }] = [this.document.content.value, this.view];
    const { name, source, choice } = content;
    const [document, profile] = [this.document.serial.value, profileInForce(content)];
    return { document, name, ir: irOf(source), choice, profile, target: target.value, lens: lens.value };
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
