// The user's work, kept in the browser across reloads.

import { effect, signal } from "@preact/signals";
import { get, set } from "idb-keyval";
import { DRAFT_BYTES, mebibytes } from "../limits";
import type { Store } from "../state/store";
import type { Workspace } from "../state/workspace";
import { fromJson, toJson } from "./format";

/** Changes to what a link brought go to `visit`, until the user gives the draft up. */
type Slot = "draft" | "visit";

/** Characters. Of a longer text, a mere step is not worth a write. */
const SHORT_TEXT = 200_000;

export class Drafts {
  /** The draft, while something from a link is on show in its place. */
  readonly waiting = signal<Workspace | undefined>(undefined);
  /** Why the work will not survive a reload. */
  readonly warning = signal<string | undefined>(undefined);
  private last: Workspace | undefined;
  private hasFailed = false;

  constructor(private readonly store: Store) {}

  async load(slot: Slot): Promise<Workspace | undefined> {
    try {
      const json = await get<string>(`cfgscope-${slot}`);
      return json === undefined ? undefined : fromJson(json);
    } catch {
      // Saving will fail too, and says so when there is something to lose.
      return undefined;
    }
  }

  /** `isUntouched` says that the address alone would bring back what is on show. */
  keep(isUntouched: () => boolean): void {
    effect(() => {
      const [workspace, slot] = [this.store.workspace(), this.waiting.value ? "visit" : "draft"] as const;
      const isOwn = "name" in this.store.opened.value || workspace.choice.edits.length > 0;
      if (isOwn && !this.store.lesson.value && !isUntouched() && this.isNew(workspace))
        void this.save(slot, workspace);
    });
  }

  /** Makes what is on show the draft. */
  replace(): void {
    this.waiting.value = undefined;
    void this.save("draft", this.store.workspace());
  }

  private isNew(now: Workspace): boolean {
    const fields = [
      "text",
      "profile",
      "choice",
      ...(now.text.length < SHORT_TEXT ? (["step", "view"] as const) : []),
    ] as const;
    const isLensNew =
      now.text.length < SHORT_TEXT && JSON.stringify(now.lens) !== JSON.stringify(this.last?.lens);
    return isLensNew || fields.some((field) => now[field] !== this.last?.[field]);
  }

  private async save(slot: Slot, workspace: Workspace): Promise<void> {
    const isNewText = workspace.text !== this.last?.text;
    this.last = workspace;
    if (workspace.text.length > DRAFT_BYTES) {
      if (isNewText)
        this.warning.value = `A text of more than ${mebibytes(DRAFT_BYTES)} is not kept across a reload.`;
      return;
    }
    if (workspace.text.length >= SHORT_TEXT) {
      // Writing it would take a core from the picture.
      await this.store.engine.settled();
      if (!document.hidden) await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      if (workspace !== this.last) return;
    }
    try {
      await set(`cfgscope-${slot}`, toJson(workspace));
    } catch {
      if (!this.hasFailed)
        this.warning.value =
          "The browser's storage is full or disabled, so a reload will lose your work. Export a workspace file to keep it.";
      this.hasFailed = true;
    }
  }
}
