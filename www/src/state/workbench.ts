// What surrounds the document: dialogs, tabs, panels and notices. None of it is stored with a document.

import { batch, signal, type ReadonlySignal } from "@preact/signals";
import type { Location } from "#core";
import { Panels } from "./panels";

export type Tab = "step" | "hot" | "audit" | "profile" | "source";

/** In the IR or, with a `file`, in a program. */
export type EditorPlace = Location & { file?: string };

export type Dialog =
  "functions" | "search" | "keys" | "export" | "samples" | "lessons" | "recent" | "too-long";

/** A newer notice takes the place of one on the same topic. */
export type Topic = "worker" | "storage" | "place" | "files";

export class Workbench {
  private readonly state = {
    dialog: signal<Dialog | undefined>(undefined),
    tab: signal<Tab>("step"),
    editorFocus: signal<{ at?: EditorPlace } | undefined>(undefined),
    complaint: signal<string | undefined>(undefined),
    notices: signal<Partial<Record<Topic, string>>>({}),
    stalled: signal<(() => void)[]>([]),
  };

  readonly panels = new Panels();
  readonly dialog: ReadonlySignal<Dialog | undefined> = this.state.dialog;
  readonly tab: ReadonlySignal<Tab> = this.state.tab;
  /** A request to put the cursor at a place in the editor, or else to select all of its text. */
  readonly editorFocus: ReadonlySignal<{ at?: EditorPlace } | undefined> = this.state.editorFocus;
  /** A fault that is not in the IR, such as a damaged link. */
  readonly complaint: ReadonlySignal<string | undefined> = this.state.complaint;
  readonly notices: ReadonlySignal<Partial<Record<Topic, string>>> = this.state.notices;
  /** Work that waits for code which could not be fetched. */
  readonly stalled: ReadonlySignal<unknown[]> = this.state.stalled;

  openDialog(dialog: Dialog): void {
    this.state.dialog.value = dialog;
  }

  closeDialog(): void {
    this.state.dialog.value = undefined;
  }

  chooseTab(tab: Tab): void {
    this.state.tab.value = tab;
  }

  /** Opens the details at a tab, and has them scrolled into view. */
  showTab(tab: Tab): void {
    batch(() => {
      this.chooseTab(tab);
      this.panels.summon();
    });
  }

  focusEditor(at?: EditorPlace): void {
    // A program's editor is on show beside every tab.
    if (at?.file === undefined) this.showTab("source");
    else this.panels.summon();
    this.state.editorFocus.value = { at };
  }

  /** The place that was asked for. No editor that is shown later meets the request again. */
  takeEditorFocus(): EditorPlace | undefined {
    const at = this.editorFocus.peek()?.at;
    this.state.editorFocus.value = undefined;
    return at;
  }

  /** Without one, the last is withdrawn. */
  complain(complaint: string | undefined): void {
    this.state.complaint.value = complaint;
  }

  /** Without a text, the topic's notice is withdrawn. */
  notify(topic: Topic, text: string | undefined): void {
    const notices = this.notices.peek();
    if (notices[topic] !== text) this.state.notices.value = { ...notices, [topic]: text };
  }

  /** Runs an action of the user's. If it throws, `failure` starts the sentence that says so. */
  async attempt(failure: string, action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (thrown) {
      this.complain(`${failure}: ${causeOf(thrown)}.`);
    }
  }

  /** Says that code could not be fetched, and resolves when the user asks to try again. */
  stall(): Promise<void> {
    return new Promise((resolve) => (this.state.stalled.value = [...this.state.stalled.peek(), resolve]));
  }

  retry(): void {
    const stalled = this.state.stalled.peek();
    this.state.stalled.value = [];
    for (const resume of stalled) resume();
  }

  /** Fetches a part of the page, however many tries that takes. */
  async load<T>(part: () => Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await part();
      } catch {
        await this.stall();
      }
    }
  }
}

export function causeOf(thrown: unknown): string {
  return (thrown instanceof Error ? thrown.message : JSON.stringify(thrown)).replace(/\.$/, "");
}
