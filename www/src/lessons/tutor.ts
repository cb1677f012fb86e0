// Leads the tool through a lesson's pages. The core makes each question, and judges the answers.

import { batch, computed, signal } from "@preact/signals";
import type { Judgement, Query, Question, Spot } from "#core";
import type { Block } from "../graph/parts";
import { NARROW, PHONE } from "../screens";
import { PLAIN } from "../state/lens";
import type { Selection } from "../state/selection";
import type { Store } from "../state/store";
import { splitAtNames } from "../syntax";
import type { Lesson, Page, Setting } from "./format";

export class Tutor {
  readonly position = signal(0);
  /** A string says why there is none. */
  readonly question = signal<Question | string | undefined>(undefined);
  readonly judgement = signal<(Judgement & { wasShown: boolean }) | undefined>(undefined);
  /** The student's version of each of the lesson's texts. */
  private readonly edited = new Map<string, string>();
  /** Where each page's question ended. */
  private readonly reveals = new Map<number, number>();
  private readonly watchers: (() => void)[];
  private query: Query | undefined;
  private generation = 0;
  private ownDocument = -1;

  constructor(
    private readonly store: Store,
    readonly lesson: Lesson,
  ) {
    const edits = computed(() => store.wish.value.text).subscribe((text) => {
      const ir = this.page?.setting.ir ?? "";
      if (store.wish.peek().document !== this.ownDocument || text === (this.edited.get(ir) ?? ir)) return;
      this.edited.set(ir, text);
      void this.prepare();
    });
    const resizes = store.camera.size.subscribe(() => {
      const question = this.question.peek();
      if (typeof question === "object" && !this.judgement.peek()?.isRight) this.showSubject(question);
    });
    this.watchers = [edits, resizes];
    this.turnTo(0);
  }

  get page(): Page | undefined {
    return this.lesson.pages[this.position.value];
  }

  turnTo(position: number): void {
    const { store } = this;
    this.position.value = position;
    if (!this.page) return;
    const { ir, passes, flags, functionName, overlays, view } = this.page.setting;
    batch(() => {
      store.restore({
        name: this.lesson.title,
        text: this.edited.get(ir) ?? ir,
        profile: undefined,
        step: this.stepOf(this.page?.setting),
        // Beside a lesson's text, a phone has room for one picture.
        view: view === "both" && matchMedia(PHONE).matches ? "after" : view,
        choice: { functionName, passes, flags, edits: [], ignoreOptnone: false, from: undefined },
        lens: { ...PLAIN, overlays },
      });
      // There the details take the place of the text.
      if (matchMedia(NARROW).matches) store.panels.setOpen("details", false);
      this.ownDocument = store.wish.peek().document;
    });
    void this.prepare();
  }

  /** Without a reply, shows the answer. */
  async answer(reply: number | undefined): Promise<void> {
    const [{ query, generation, store }, question] = [this, this.question.peek()];
    const answer = query && (await store.engine.ask((api) => api.judge(query, reply)));
    if (!answer || "refusal" in answer || typeof question !== "object" || generation !== this.generation)
      return;
    batch(() => {
      this.judgement.value = { ...answer.value, wasShown: reply === undefined };
      if (!answer.value.isRight) return;
      this.withdraw();
      store.look({ scope: "auto" });
      store.goTo(question.reveal);
    });
  }

  close(): void {
    this.generation += 1;
    for (const stop of this.watchers) stop();
    this.withdraw();
  }

  private withdraw(): void {
    [this.store.veil.value, this.store.onPick] = ["nothing", undefined];
  }

  private stepOf(setting: Setting | undefined): number {
    if (setting?.step === "next") return this.reveals.get(this.position.peek() - 1) ?? 0;
    return setting?.step === "end" ? 2 ** 31 : (setting?.step ?? 0);
  }

  /** Again after each edit of the IR. */
  private async prepare(): Promise<void> {
    const [generation, { store, page }] = [++this.generation, this];
    const isCurrent = async (): Promise<boolean> => {
      await store.engine.settled();
      return generation === this.generation && !store.engine.sourceError.peek();
    };
    this.withdraw();
    this.question.value = this.judgement.value = undefined;
    // Until the core has said what to hide, nothing shows. An answer may be any block or edge.
    if (page?.question) {
      store.veil.value = "probabilities";
      store.look({ scope: "whole" });
    }
    if (!page || !(await isCurrent())) return;
    if (page.setting.runs) {
      await store.runner.run((profile) => store.setProfile(profile));
      if (!(await isCurrent())) return;
      store.goTo(this.stepOf(page.setting));
    }
    if (!page.question) return;
    const query = (this.query = {
      kind: page.question.kind,
      about: page.question.about,
      step: this.stepOf(page.setting),
    });
    const answer = await store.engine.ask((api) => api.pose(query));
    if (!answer || generation !== this.generation) return;
    if ("value" in answer) store.goTo(answer.value.step);
    if (!(await isCurrent())) return;
    if ("refusal" in answer) {
      this.withdraw();
      store.look({ scope: "auto" });
      this.question.value = answer.refusal.cause;
    } else {
      this.ask(answer.value);
    }
  }

  /** The blocks that the question names, those that define the values that it names, and all that may be clicked. */
  private showSubject({ prompt, options }: Question): void {
    const names = splitAtNames(prompt).filter((_, index) => index % 2 === 1);
    const isNamed = ({ name, lines }: Block): boolean =>
      names.includes(`%${name}`) || lines.some(({ text }) => names.some((value) => text.startsWith(`${value} =`)));
    const named = this.store.engine.shown.peek()?.frame.scene.after.blocks.where(isNamed) ?? [];
    const blocks = [...named.map(({ id }) => id), ...options.flatMap(({ spot }) => spot?.block ?? [])];
    this.store.sought.value = { blocks, how: "frame" };
  }

  private ask(question: Question): void {
    const { store } = this;
    this.reveals.set(this.position.peek(), question.reveal);
    [this.question.value, store.veil.value] = [question, question.veil];
    this.showSubject(question);
    // A selection would explain the answer, so while a question is open a click only answers it.
    store.onPick = (selection) => {
      const index = question.options.findIndex(({ spot }) => spot && isAt(selection, spot));
      if (index >= 0) void this.answer(index);
    };
  }
}

function isAt(selection: Selection, { block, edge }: Spot): boolean {
  return "edge" in selection
    ? selection.edge.from === block && selection.edge.index === edge
    : selection.block === block && edge === undefined;
}
