// Brings the core in line with what the user wants, one request at a time, so that a slow answer
// never overwrites a newer one and a held key skips the steps in between.

import { batch, signal } from "@preact/signals";
import type { Remote } from "comlink";
import type { Choice, CoreError, Frame, Lens, Outline } from "#core";
import { CoreClient } from "../core/client";
import type { Api } from "../core/worker";
import { span, stepCount } from "./outline";

export interface ProfileFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface Wish {
  /** Grows when another text is opened, and not when the text is edited. */
  document: number;
  text: string;
  choice: Choice;
  profile: ProfileFile | undefined;
  /** A number, or the last step of a pass that has yet to run. */
  step: number | { endOf: string };
  lens: Lens;
}

export interface Shown {
  document: number;
  /** Grows with every change of what is open, but for the choice of another function. */
  revision: number;
  outline: Outline;
  frame: Frame;
}

/** What the core has open. */
interface Open {
  document: number;
  revision: number;
  choice: Choice;
  profile: ProfileFile | undefined;
  outline: Outline;
  ahead?: { step: number; lens: Lens; frame: Promise<Frame> };
}

/** Milliseconds in which a new picture has the processor to itself. */
const PAINT_TIME = 30;

export class Engine {
  /** The last good picture. */
  readonly shown = signal<Shown | undefined>(undefined);
  readonly sourceError = signal<CoreError | undefined>(undefined);
  readonly pipelineError = signal<CoreError | undefined>(undefined);
  readonly profileError = signal<CoreError | undefined>(undefined);
  readonly isBusy = signal(false);

  private readonly core = new CoreClient();
  private latest: Wish | undefined;
  private tried: Wish | undefined;
  private open: Open | undefined;
  private revision = 0;
  private goodPasses = "";

  want(wish: Wish): void {
    this.latest = wish;
    if (!this.isBusy.peek()) void this.catchUp();
  }

  /** A question about what is open. There is no answer if the core crashes on it. */
  async ask<T>(question: (api: Remote<Api>) => Promise<T>): Promise<T | undefined> {
    try {
      return await question(this.core.api);
    } catch (crash) {
      // Once it has been reported, the core has nothing open and refuses every question.
      if (this.open) this.recover(crash);
      return undefined;
    }
  }

  private async catchUp(): Promise<void> {
    this.isBusy.value = true;
    while (this.latest && this.latest !== this.tried) {
      const wish = this.latest;
      await this.fulfil(wish, this.tried).catch((crash: unknown) => this.recover(crash));
      this.tried = wish;
    }
    this.isBusy.value = false;
  }

  private recover(crash: unknown): void {
    this.core.restart();
    this.open = undefined;
    const cause = `cfgscope failed on this input (${String(crash)}). Your text is unchanged.`;
    this.sourceError.value = { cause, location: undefined };
  }

  private async fulfil(wish: Wish, previous: Wish | undefined): Promise<void> {
    const { api } = this.core;
    if (wish.choice.passes !== previous?.choice.passes) {
      const answer = await api.checkPipeline(wish.choice.passes);
      this.pipelineError.value = "refusal" in answer ? answer.refusal : undefined;
      if ("value" in answer) this.goodPasses = wish.choice.passes;
    }
    if (wish.profile !== (this.open ? previous?.profile : undefined)) {
      const answer = await api.setProfile(wish.profile?.bytes);
      this.profileError.value = "refusal" in answer ? inFile(wish.profile?.name, answer.refusal) : undefined;
    }
    const choice = { ...wish.choice, passes: this.goodPasses };
    const isNewText = !this.open || wish.text !== previous?.text || wish.document !== previous.document;
    let sourceError = this.sourceError.peek();
    if (isNewText) {
      sourceError = await this.load({ ...wish, choice }, wish.text);
    } else if (this.open && (wish.profile !== this.open.profile || !isSame(choice, this.open.choice))) {
      await this.load({ ...wish, choice, document: this.open.document }, undefined);
    }
    const open = this.open;
    if (!open || (isNewText && sourceError)) {
      this.sourceError.value = sourceError;
      return;
    }
    const step = typeof wish.step === "number" ? wish.step : span(open.outline, wish.step.endOf).last;
    const { ahead } = open;
    const frame = await (ahead?.step === step && ahead.lens === wish.lens
      ? ahead.frame
      : api.frame(step, wish.lens));
    const goesBack = step > 0 && step < (this.shown.peek()?.frame.step ?? 0);
    batch(() => {
      this.sourceError.value = sourceError;
      this.shown.value = { document: open.document, revision: open.revision, outline: open.outline, frame };
    });
    this.lookAhead(open, wish, goesBack ? step - 1 : step + 1);
  }

  /** While the user reads one step, the core prepares the next. */
  private lookAhead(open: Open, wish: Wish, step: number): void {
    setTimeout(() => {
      if (this.latest !== wish || wish.lens.part || step > stepCount(open.outline)) return;
      const frame = this.core.api.frame(step, wish.lens);
      // A crash is reported if the user gets there.
      frame.catch(() => undefined);
      open.ahead = { step, lens: wish.lens, frame };
    }, PAINT_TIME);
  }

  /** Without `text`, runs on the text that is open. */
  private async load(
    { document, choice, profile }: Wish,
    text: string | undefined,
  ): Promise<CoreError | undefined> {
    const answer = await this.core.api.open(text, choice);
    if ("refusal" in answer) return answer.refusal;
    const { open } = this;
    const isOnlyFunction =
      open &&
      text === undefined &&
      profile === open.profile &&
      isSame(choice, { ...open.choice, functionName: choice.functionName });
    if (!isOnlyFunction) this.revision += 1;
    this.open = { document, revision: this.revision, choice, profile, outline: answer.value };
    return undefined;
  }
}

/** The page takes a location for one in the IR. */
function inFile(name: string | undefined, { cause, location }: CoreError): CoreError {
  const place = location ? `, line ${location.line}, column ${location.column}` : "";
  return { cause: `in ${name}${place}: ${cause}`, location: undefined };
}

function isSame(one: Choice, other: Choice): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
