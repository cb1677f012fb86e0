// The panels beside the graph: whether they are open, and how wide. The browser keeps the user's choice.

import { signal } from "@preact/signals";
import * as v from "valibot";

export type Side = "steps" | "details";

const KEY = "cfgscope-panels";
const panel = v.object({ isOpen: v.boolean(), width: v.optional(v.pipe(v.number(), v.finite())) });
const stored = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.literal(1), steps: panel, details: panel }),
);

type Panel = v.InferOutput<typeof panel>;

export class Panels {
  readonly steps = signal<Panel>({ isOpen: true });
  readonly details = signal<Panel>({ isOpen: true });
  /** Grows when something is put into the details for the user to read, who may have to scroll to it. */
  readonly summons = signal(0);

  /** Takes up the user's last choice. */
  load(): void {
    let saved;
    try {
      saved = v.parse(stored, localStorage.getItem(KEY));
    } catch {
      saved = { steps: { isOpen: true }, details: { isOpen: true } };
    }
    [this.steps.value, this.details.value] = [saved.steps, saved.details];
  }

  /** For now, and not as the user's choice. */
  setOpen(side: Side, isOpen: boolean): void {
    if (this[side].peek().isOpen !== isOpen) this[side].value = { ...this[side].peek(), isOpen };
  }

  toggle(side: Side): void {
    this.setOpen(side, !this[side].peek().isOpen);
    this.save();
  }

  /** Without a width, it gets its usual one. */
  resize(side: Side, width: number | undefined): void {
    this[side].value = { isOpen: true, width };
    this.save();
  }

  private save(): void {
    try {
      localStorage.setItem(
        KEY,
        JSON.stringify({ version: 1, steps: this.steps.peek(), details: this.details.peek() }),
      );
    } catch {
      // With storage off, the choice holds until the page is left.
    }
  }
}
