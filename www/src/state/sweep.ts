// Work on every function of the module. The core does it in slices, while it has nothing else to do.

import { computed, signal, type ReadonlySignal } from "@preact/signals";
import type { CoreError, Sweep as Slice } from "#core";
import type { Answer, Api } from "../core/service";
import type { Engine } from "./engine";

export type SweepState<T> =
  | { is: "running"; progress: number }
  | { is: "done"; result: T }
  | { is: "refused"; refusal: CoreError }
  | { is: "cancelled" };

export interface Job<T> {
  /** What the result depends on besides the open input. Nothing while nobody wants it. */
  demand: () => string | undefined;
  start: (api: Api) => Promise<Answer<void>>;
  advance: (api: Api) => Promise<Slice<T> | null>;
}

/** Milliseconds after a new picture, in which the user may type on. */
const DELAY = 150;

export class Sweep<T> {
  private readonly latest = signal<{ key: string; state: SweepState<T> } | undefined>(undefined);
  private readonly key = computed(() => {
    const [revision, demand] = [this.engine.painted.value?.revision, this.job.demand()];
    return revision === undefined || demand === undefined ? undefined : `${revision} ${demand}`;
  });
  private generation = 0;

  /** Of what is on show. */
  readonly state: ReadonlySignal<SweepState<T> | undefined> = computed(() => {
    const latest = this.latest.value;
    return latest?.key === this.key.value ? latest?.state : undefined;
  });
  readonly result = computed(() => (this.state.value?.is === "done" ? this.state.value.result : undefined));

  constructor(
    private readonly engine: Engine,
    private readonly job: Job<T>,
  ) {
    this.key.subscribe((key) => {
      const latest = this.latest.peek();
      if (key !== latest?.key || latest?.state.is === "running") this.restart();
    });
  }

  restart(): void {
    const [key, generation] = [this.key.peek(), ++this.generation];
    if (key !== undefined) void this.run(key, generation);
  }

  cancel(): void {
    const key = this.key.peek();
    this.generation += 1;
    if (key !== undefined) this.latest.value = { key, state: { is: "cancelled" } };
  }

  private async run(key: string, generation: number): Promise<void> {
    const { engine, job } = this;
    const isWanted = async (): Promise<boolean> => {
      await engine.idle();
      return (
        generation === this.generation && engine.shown.peek()?.revision === engine.painted.peek()?.revision
      );
    };
    let state: SweepState<T> = { is: "running", progress: 0 };
    this.latest.value = { key, state };
    await new Promise((resolve) => setTimeout(resolve, DELAY));
    for (let isStarted = false; state.is === "running" && (await isWanted()); isStarted = true) {
      state = isStarted
        ? afterSlice(await engine.askIdly(job.advance))
        : afterStart(await engine.askIdly(job.start));
      if (generation === this.generation) this.latest.value = { key, state };
    }
  }
}

function afterStart<T>(answer: Answer<void> | undefined): SweepState<T> {
  return answer && "refusal" in answer
    ? { is: "refused", refusal: answer.refusal }
    : { is: "running", progress: 0 };
}

function afterSlice<T>(slice: Slice<T> | null | undefined): SweepState<T> {
  // Its worker was replaced, because one function held the user up. It would do so again.
  if (!slice) return { is: "cancelled" };
  return "done" in slice ? { is: "done", result: slice.done } : { is: "running", progress: slice.progress };
}
