// Keeps the open document in the library as it changes, and says so when it cannot.

import { effect, untracked } from "@preact/signals";
import { DOCUMENT_BYTES, mebibytes } from "../limits";
import { exactView, roughView } from "../state/capture";
import type { Content, Identity } from "../state/content";
import type { Store } from "../state/store";
import type { SavedView } from "../state/workspace";
import type { Library, Outcome } from "./library";
import type { Lock } from "./lock";

/** Characters. To write a longer text, or to say where in it the view is, would hold up the picture. */
const SHORT_TEXT = 200_000;
/** Milliseconds for which the camera, or the view of a long text, must rest. */
const REST = 300;

const WARNINGS: Record<Outcome, string | undefined> = {
  saved: undefined,
  "too large": `A text of more than ${mebibytes(DOCUMENT_BYTES)} is not kept across a reload.`,
  failed:
    "The browser's storage is full or disabled, so a reload will lose your work. Export a workspace file to keep it.",
};

/** This tab's hold on one document. */
interface Tenure {
  id: string;
  first: Content;
  isGranted: Promise<boolean>;
  end: AbortController;
}

export class Keeper {
  private tenure: Tenure | undefined;
  private view: { serial: number; saved: SavedView } | undefined;
  private lastOutcome: Outcome = "saved";

  constructor(
    private readonly store: Store,
    private readonly library: Library,
    private readonly lock: Lock,
  ) {}

  start(): void {
    const { document, engine, view } = this.store;
    effect(() => {
      const [identity, content] = [document.identity.value, document.content.value];
      if (document.serial.value > 0) untracked(() => void this.keep(identity, content));
    });
    // Another choice of panes paints no new picture.
    effect(() => {
      const [painted] = [engine.painted.value, view.panes.value];
      if (painted) return this.captureAfter(this.isLong() ? REST : 0);
    });
    effect(() => {
      if (view.camera.movesByHand.value > 0) return this.captureAfter(REST);
    });
  }

  private isLong(): boolean {
    return this.store.document.text.peek().length >= SHORT_TEXT;
  }

  /** Returns how to call it off. */
  private captureAfter(delay: number): () => void {
    const { document } = this.store;
    const capture = async (): Promise<void> => {
      const saved = await exactView(this.store);
      if (!saved) return;
      this.view = { serial: document.serial.peek(), saved };
      await this.keep(document.identity.peek(), document.content.peek());
    };
    const timer = setTimeout(() => void capture(), delay);
    return () => clearTimeout(timer);
  }

  private async keep({ id, isOwn }: Identity, content: Content): Promise<void> {
    const { document, engine } = this.store;
    const view = this.view?.serial === document.serial.peek() ? this.view.saved : roughView(this.store);
    const ready = this.isLong() ? engine.settled() : undefined;
    const tenure = this.tenure?.id === id ? this.tenure : this.claim(id, content);
    if (await tenure.isGranted) {
      const outcome = await this.library.save({ id, isOwn, content, view, changed: Date.now() }, ready);
      if (isOwn) this.report(outcome);
    } else if (document.identity.peek().id === id) {
      const [now, { first }] = [document.content.peek(), tenure];
      document.detach(now.source !== first.source || now.choice.edits !== first.choice.edits);
    }
  }

  private claim(id: string, first: Content): Tenure {
    this.tenure?.end.abort();
    const end = new AbortController();
    const isGranted = this.lock(id, end.signal).then(
      async (isFree) => isFree && !(await this.library.isOutdated(id)),
    );
    return (this.tenure = { id, first, isGranted, end });
  }

  /** Once, so that a warning that was dismissed does not come back with each key. */
  private report(outcome: Outcome): void {
    if (outcome !== this.lastOutcome) this.store.workbench.notify("storage", WARNINGS[outcome]);
    this.lastOutcome = outcome;
  }
}
