// Brings the core in line with what the user wants, one request at a time, so that a slow answer
// never overwrites a newer one and a held key skips the steps in between.

import { batch, signal } from "@preact/signals";
import type { Choice, CoreError, Lens, Outline } from "#core";
import { CoreClient, Restarted } from "../core/client";
import type { Api } from "../core/service";
import { unpackFrame, type Frame, type Scene } from "../graph/picture";
import { AT_THE_CHANGE, onScreen, type Screen } from "./lens";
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
  /** As the core was told it. */
  lens: Lens;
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
/** Milliseconds. Shorter work shows no progress. */
const QUICK = 250;
/** Milliseconds. Work that has taken longer is dropped when the user wants something else. */
const PATIENCE = 1500;

export class Engine {
  /** The last good picture. */
  readonly shown = signal<Shown | undefined>(undefined);
  /** The same, once it is on the screen. The panels beside the picture wait for that, so as not to hold it up. */
  readonly painted = signal<Shown | undefined>(undefined);
  /** The picture that the user is likely to want next. */
  readonly coming = signal<Scene | undefined>(undefined);
  readonly sourceError = signal<CoreError | undefined>(undefined);
  readonly pipelineError = signal<CoreError | undefined>(undefined);
  readonly profileError = signal<CoreError | undefined>(undefined);
  readonly isBusy = signal(false);
  /** It has been busy for long enough to say so. */
  readonly isSlow = signal(false);
  /** What the core is doing, while it is busy. */
  readonly activity = signal("");
  /** Why the worker last had to be replaced. */
  readonly mishap = signal<string | undefined>(undefined);

  private readonly core: CoreClient;
  private latest: Wish | undefined;
  private working: { wish: Wish; since: number } | undefined;
  private tried: Wish | undefined;
  private crashed: Wish | undefined;
  /** The core is given no more work until the user wants something else. */
  private abandoned: Wish | undefined;
  private open: Open | undefined;
  private screen: Screen | undefined;
  private revision = 0;
  private goodPasses = "";

  constructor(startWorker: () => Worker) {
    this.core = new CoreClient(startWorker, (cause) => this.recover(cause));
  }

  want(wish: Wish): void {
    this.latest = wish;
    const { working } = this;
    if (!working) void this.catchUp();
    else if (
      performance.now() - working.since > PATIENCE &&
      (wish.text !== working.wish.text || wish.choice !== working.wish.choice)
    )
      this.restart();
  }

  /** A picture that depends on the room is made again, unless it is only the last good one. */
  showOn(screen: Screen): void {
    if (isSame(screen, this.screen)) return;
    this.screen = screen;
    if (this.latest && this.latest !== this.abandoned && !this.sourceError.peek())
      this.want({ ...this.latest });
  }

  /** A question about what is open. There is no answer if the core crashes on it. */
  async ask<T>(question: (api: Api) => Promise<T>): Promise<T | undefined> {
    try {
      return await this.core.ask(question);
    } catch (thrown) {
      // The core refuses a question about a module that is no longer open, which is no crash.
      if (thrown instanceof Error && !(thrown instanceof Restarted)) this.recover(thrown.message);
      return undefined;
    }
  }

  /** Resolves once the picture is the one that is wanted, or cannot be. */
  async settled(): Promise<void> {
    while (this.isBusy.peek()) await new Promise((resolve) => setTimeout(resolve, 5));
  }

  cancel(): void {
    this.abandon(
      "Cancelled. Your text is unchanged: choose other passes or another function, or press → to try again.",
    );
  }

  stop(): void {
    this.abandoned = this.latest;
    this.core.stop();
  }

  private async catchUp(): Promise<void> {
    this.isBusy.value = true;
    const slow = setTimeout(() => (this.isSlow.value = true), QUICK);
    while (this.latest && this.latest !== this.tried && this.latest !== this.abandoned) {
      const wish = this.latest;
      this.working = { wish, since: performance.now() };
      try {
        await this.core.ask((api) => this.fulfil(api, wish, this.tried));
        this.tried = wish;
      } catch (crash) {
        if (!(crash instanceof Restarted))
          this.recover(crash instanceof Error ? crash.message : JSON.stringify(crash));
      }
    }
    this.working = undefined;
    clearTimeout(slow);
    this.isBusy.value = this.isSlow.value = false;
  }

  private restart(): void {
    this.open = this.tried = undefined;
    this.core.restart();
  }

  private abandon(cause: string): void {
    this.abandoned = this.latest;
    this.restart();
    this.sourceError.value = { cause, location: undefined };
  }

  /** Tries once more, since a worker can die for reasons that are not the input's. */
  private recover(cause: string): void {
    if (this.abandoned === this.latest) return;
    if (this.crashed === this.latest) {
      this.abandon(`cfgscope failed on this input (${cause}). Your text is unchanged.`);
      return;
    }
    this.crashed = this.latest;
    this.mishap.value = `The worker stopped (${cause}), and another has taken over. Your text and edits are kept.`;
    this.restart();
    if (!this.working) void this.catchUp();
  }

  private async fulfil(api: Api, wish: Wish, previous: Wish | undefined): Promise<void> {
    if (wish.choice.passes === this.goodPasses) {
      if (wish.choice !== previous?.choice) this.pipelineError.value = undefined;
    } else if (wish.choice !== previous?.choice) {
      const answer = await api.checkPipeline(wish.choice.passes);
      this.pipelineError.value = "refusal" in answer ? answer.refusal : undefined;
      if ("value" in answer) this.goodPasses = wish.choice.passes;
    }
    if (wish.profile !== previous?.profile) {
      this.activity.value = "Reading the profile";
      const answer = await api.setProfile(wish.profile?.bytes);
      this.profileError.value = "refusal" in answer ? inFile(wish.profile?.name, answer.refusal) : undefined;
    }
    const choice = { ...wish.choice, passes: this.goodPasses };
    const isNewText = !this.open || wish.text !== previous?.text || wish.document !== previous.document;
    // The last good picture keeps its own passes, and not those of a text that was refused.
    const isNewChoice = wish.choice !== previous?.choice || wish.profile !== previous.profile;
    let sourceError = this.sourceError.peek();
    // A refusal of a choice, such as too many steps, may pass with the next choice.
    if (isNewText || (sourceError && !sourceError.location && wish.choice !== previous.choice)) {
      this.activity.value = "Reading the IR and running the passes";
      sourceError = await this.load(api, { ...wish, choice }, wish.text);
    } else if (
      this.open &&
      isNewChoice &&
      (wish.profile !== this.open.profile || !isSame(choice, this.open.choice))
    ) {
      this.activity.value = "Running the passes";
      const refusal = await this.load(api, { ...wish, choice, document: this.open.document }, undefined);
      this.pipelineError.value ??= refusal;
    }
    const open = this.open;
    if (!open || (isNewText && sourceError)) {
      this.sourceError.value = sourceError;
      return;
    }
    this.activity.value = "Laying out the graph";
    const step = typeof wish.step === "number" ? wish.step : span(open.outline, wish.step.endOf).last;
    const [{ ahead }, shown] = [open, this.shown.peek()];
    const lens = onScreen(wish.lens, this.screen, step === 0 || typeof wish.step !== "number");
    if (shown?.outline === open.outline && shown.frame.step === step && isSame(shown.lens, lens)) {
      this.sourceError.value = sourceError;
      return;
    }
    const isReady = ahead?.step === step && isSame(ahead.lens, lens);
    const frame = isReady ? await ahead.frame : unpackFrame(await api.frame(step, lens));
    const isLast = step >= stepCount(open.outline);
    const goesBack = step > 0 && (isLast || step < (shown?.frame.step ?? 0));
    batch(() => {
      [this.sourceError.value, this.coming.value] = [sourceError, undefined];
      this.shown.value = {
        document: open.document,
        revision: open.revision,
        outline: open.outline,
        frame,
        lens,
      };
    });
    this.lookAhead(open, wish, goesBack ? step - 1 : step + 1);
  }

  /** While the user reads one step, the core prepares the next. */
  private lookAhead(open: Open, wish: Wish, step: number): void {
    setTimeout(() => {
      if (this.latest !== wish || wish.lens.part || step > stepCount(open.outline)) return;
      const lens = onScreen({ ...wish.lens, place: AT_THE_CHANGE }, this.screen, step === 0);
      if (open.ahead?.step === step && isSame(open.ahead.lens, lens)) return;
      const frame = this.core.ask((api) => api.frame(step, lens)).then(unpackFrame);
      frame.then(
        ({ scene }) => this.latest === wish && (this.coming.value = scene),
        // A crash is reported if the user gets there.
        () => undefined,
      );
      open.ahead = { step, lens, frame };
    }, PAINT_TIME);
  }

  /** Without `text`, runs on the text that is open. */
  private async load(
    api: Api,
    { document, choice, profile }: Wish,
    text: string | undefined,
  ): Promise<CoreError | undefined> {
    const answer = await api.open(text, choice);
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

function isSame<T>(one: T, other: T): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
