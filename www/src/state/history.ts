// The user's hand edits, with undo and redo.

import { signal } from "@preact/signals";
import type { Choice, HandEdit, Intervention } from "#core";

/** Where undo or redo leads. It has the whole choice, because an edit names steps of one pipeline. */
export interface State {
  choice: Choice;
  step: number;
}

export class History {
  readonly past = signal<State[]>([]);
  readonly future = signal<State[]>([]);
  /** How many edits the last change of function, passes or options left without their place. */
  readonly setAside = signal(0);

  /** Takes the place of any edits after the present step. */
  edit(now: State, edit: HandEdit): State {
    const kept = now.choice.edits.filter(({ after }) => after < now.step);
    const last = kept.at(-1);
    // A slider that is dragged makes one step.
    const isRevision = last?.after === now.step - 1 && setsSameProbability(last.edit, edit);
    if (isRevision) kept.pop();
    if (!isRevision || kept.length + 1 < now.choice.edits.length) this.remember(now);
    this.future.value = [];
    const after = isRevision ? now.step - 1 : now.step;
    return { choice: { ...now.choice, edits: [...kept, { after, edit }] }, step: after + 1 };
  }

  /** The first `keptSteps` stay as they were. All do if passes were only appended. */
  choose(now: State, choice: Choice, keptSteps: number): Choice {
    if (keptSteps === Infinity) {
      const follow = (state: State): State =>
        state.choice.passes === now.choice.passes
          ? { ...state, choice: { ...state.choice, passes: choice.passes } }
          : state;
      this.past.value = this.past.value.map(follow);
      this.future.value = this.future.value.map(follow);
      return choice;
    }
    const isKept = ({ after }: Intervention, index: number): boolean => after === index || after < keptSteps;
    const isSameFunction = choice.functionName === now.choice.functionName && choice.from === now.choice.from;
    const edits = isSameFunction ? now.choice.edits.filter(isKept) : [];
    if (now.choice.edits.length > 0 || this.past.value.length > 0) this.remember(now);
    this.future.value = [];
    this.setAside.value = now.choice.edits.length - edits.length;
    return { ...choice, edits };
  }

  /** Undoes with `past` first, and redoes with `future` first. */
  travel(now: State, from: History["past"], to: History["past"]): State | undefined {
    const state = from.value.at(-1);
    if (!state) return undefined;
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, now];
    this.setAside.value = 0;
    return state;
  }

  clear(): void {
    this.past.value = [];
    this.future.value = [];
    this.setAside.value = 0;
  }

  private remember(now: State): void {
    this.past.value = [...this.past.value, now];
    this.setAside.value = 0;
  }
}

function setsSameProbability(one: HandEdit, other: HandEdit): boolean {
  return (
    one.kind === "setProbability" &&
    other.kind === "setProbability" &&
    one.from === other.from &&
    one.index === other.index
  );
}
