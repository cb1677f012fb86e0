// The panels beside the graph: whether they are open, and how wide. The browser keeps the user's choice.

import { signal, type ReadonlySignal } from "@preact/signals";
import * as v from "valibot";
import { loadSetting, saveSetting } from "../storage/settings";

export type Side = "steps" | "details";

const KEY = "cfgscope-panels";
const panel = v.object({ isOpen: v.boolean(), width: v.optional(v.pipe(v.number(), v.finite())) });
const stored = v.object({ version: v.literal(1), steps: panel, details: panel });

type Panel = v.InferOutput<typeof panel>;

export class Panels {
  private readonly state = {
    steps: signal<Panel>({ isOpen: true }),
    details: signal<Panel>({ isOpen: true }),
    summons: signal(0),
  };

  readonly steps: ReadonlySignal<Panel> = this.state.steps;
  readonly details: ReadonlySignal<Panel> = this.state.details;
  /** Grows when something is put into the details for the user to read, who may have to scroll to it. */
  readonly summons: ReadonlySignal<number> = this.state.summons;

  /** Takes up the user's last choice. */
  load(): void {
    const saved = loadSetting(KEY, stored);
    if (saved) [this.state.steps.value, this.state.details.value] = [saved.steps, saved.details];
  }

  /** For now, and not as the user's choice. */
  setOpen(side: Side, isOpen: boolean): void {
    if (this[side].peek().isOpen !== isOpen) this.state[side].value = { ...this[side].peek(), isOpen };
  }

  summon(): void {
    this.setOpen("details", true);
    this.state.summons.value = this.summons.peek() + 1;
  }

  toggle(side: Side): void {
    this.setOpen(side, !this[side].peek().isOpen);
    this.save();
  }

  /** Without a width, it gets its usual one. */
  resize(side: Side, width: number | undefined): void {
    this.state[side].value = { isOpen: true, width };
    this.save();
  }

  private save(): void {
    saveSetting(KEY, { version: 1, steps: this.steps.peek(), details: this.details.peek() });
  }
}
