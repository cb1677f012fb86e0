// Brings the core in line with what the user wants, one request at a time, so that a slow answer
// never overwrites a newer one and a held key skips the steps in between.

import { batch, signal } from "@preact/signals";
import type { Choice, CoreError, Frame, Hunk, Outline, PassEntry, Style } from "#core";
import { CoreClient } from "../core/client";

export interface Wish {
  /** Grows when another text is opened, and not when the text is edited. */
  document: number;
  text: string;
  choice: Choice;
  step: number;
  style: Style;
}

export interface Shown {
  document: number;
  outline: Outline;
  frame: Frame;
}

/** What the core has open. */
interface Open {
  document: number;
  choice: Choice;
  outline: Outline;
  ahead?: { step: number; style: Style; frame: Promise<Frame> };
}

/** Milliseconds in which a new picture has the processor to itself. */
const PAINT_TIME = 30;

export function stepCount(outline: Outline): number {
  return outline.passes.reduce((sum, pass) => sum + pass.steps.length, 0);
}

export class Engine {
  /** The last good picture. */
  readonly shown = signal<Shown | undefined>(undefined);
  readonly sourceError = signal<CoreError | undefined>(undefined);
  readonly pipelineError = signal<CoreError | undefined>(undefined);
  readonly isBusy = signal(false);

  private readonly core = new CoreClient();
  private latest: Wish | undefined;
  private tried: Wish | undefined;
  private open: Open | undefined;
  private goodPasses = "";

  want(wish: Wish): void {
    this.latest = wish;
    if (!this.isBusy.peek()) void this.catchUp();
  }

  knownPasses(): Promise<PassEntry[]> {
    return this.core.api.passes();
  }

  blockText(step: number, id: number): Promise<Hunk | undefined> {
    return this.core.api.block(step, id);
  }

  private async catchUp(): Promise<void> {
    this.isBusy.value = true;
    while (this.latest && this.latest !== this.tried) {
      const wish = this.latest;
      try {
        await this.fulfil(wish, this.tried);
      } catch (crash) {
        this.core.restart();
        this.open = undefined;
        const cause = `cfgscope failed on this input (${String(crash)}). Your text is unchanged.`;
        this.sourceError.value = { cause, location: undefined };
      }
      this.tried = wish;
    }
    this.isBusy.value = false;
  }

  private async fulfil(wish: Wish, previous: Wish | undefined): Promise<void> {
    if (wish.choice.passes !== previous?.choice.passes) {
      const answer = await this.core.api.checkPipeline(wish.choice.passes);
      this.pipelineError.value = "refusal" in answer ? answer.refusal : undefined;
      if ("value" in answer) this.goodPasses = wish.choice.passes;
    }
    const choice = { ...wish.choice, passes: this.goodPasses };
    const isNewText = !this.open || wish.text !== previous?.text || wish.document !== previous.document;
    let sourceError = this.sourceError.peek();
    if (isNewText) {
      sourceError = await this.load(wish.document, wish.text, choice);
    } else if (this.open && JSON.stringify(choice) !== JSON.stringify(this.open.choice)) {
      await this.load(this.open.document, undefined, choice);
    }
    const open = this.open;
    if (!open || (isNewText && sourceError)) {
      this.sourceError.value = sourceError;
      return;
    }
    const { step, style } = wish;
    const { ahead } = open;
    const frame = await (ahead?.step === step && ahead.style === style
      ? ahead.frame
      : this.core.api.frame(step, style));
    batch(() => {
      this.sourceError.value = sourceError;
      this.shown.value = { document: open.document, outline: open.outline, frame };
    });
    this.lookAhead(open, wish, previous && step < previous.step && step > 0 ? step - 1 : step + 1);
  }

  /** While the user reads one step, the core prepares the next. */
  private lookAhead(open: Open, wish: Wish, step: number): void {
    setTimeout(() => {
      if (this.latest !== wish || step > stepCount(open.outline)) return;
      const frame = this.core.api.frame(step, wish.style);
      // A crash is reported if the user gets there.
      frame.catch(() => undefined);
      open.ahead = { step, style: wish.style, frame };
    }, PAINT_TIME);
  }

  /** Without `text`, runs on the text that is open. */
  private async load(
    document: number,
    text: string | undefined,
    choice: Choice,
  ): Promise<CoreError | undefined> {
    const answer = await this.core.api.open(text, choice);
    if ("refusal" in answer) return answer.refusal;
    this.open = { document, choice, outline: answer.value };
    return undefined;
  }
}
