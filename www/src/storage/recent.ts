// The user's documents: going back to one, renaming it and deleting it.

import { newIdentity } from "../state/content";
import type { Sample } from "../state/samples";
import type { Store } from "../state/store";
import type { Entry, Kept, Library } from "./library";

export class Recent {
  /** `welcome` is shown when there is no document. */
  constructor(
    private readonly store: Store,
    readonly library: Library,
    readonly welcome: Sample,
  ) {}

  /** The open one is listed as it is now, even if it is still on its way to the library. */
  async list(): Promise<Entry[]> {
    const { identity, content } = this.store.document;
    const entries = await this.library.list();
    return entries.map((entry) =>
      entry.id === identity.peek().id ? { ...entry, name: content.peek().name } : entry,
    );
  }

  /** The one that the user worked on last. */
  async latest(): Promise<Kept | undefined> {
    const entry = (await this.library.list()).find(({ isLesson }) => !isLesson);
    return entry && this.library.load(entry.id);
  }

  async open(id: string): Promise<void> {
    const { opener, document, workbench } = this.store;
    if (id === document.identity.peek().id) return;
    const [isNewest, kept] = [opener.begin(), await this.library.load(id)];
    if (!kept) workbench.complain("That document is no longer there: another tab may have deleted it.");
    else if (isNewest()) this.restore(kept);
  }

  restore({ id, isOwn, content, view }: Kept): void {
    this.store.opener.restore({ id, isOwn }, { content, view });
  }

  async rename(id: string, name: string): Promise<void> {
    if (id === this.store.document.identity.peek().id) {
      this.store.document.rename(name);
      return;
    }
    const kept = await this.library.load(id);
    if (kept) await this.library.save({ ...kept, content: { ...kept.content, name } });
  }

  /** Returns how to bring it back. */
  async remove(id: string): Promise<() => Promise<unknown>> {
    const kept = await this.library.load(id);
    if (id === this.store.document.identity.peek().id) this.store.opener.openSample(this.welcome);
    await this.library.remove(id);
    return async () => kept && this.library.save(kept);
  }

  /** Back to the user's own document. Without one, the lesson's IR stays, with all the tools. */
  async leaveLesson(): Promise<void> {
    const { opener, document, view } = this.store;
    const [isNewest, last] = [opener.begin(), document.lastOwn()];
    const kept = (last === undefined ? undefined : await this.library.load(last)) ?? (await this.latest());
    if (!isNewest()) return;
    if (kept) this.restore(kept);
    else opener.open(newIdentity(false), { ...document.content.peek(), lesson: undefined }, view.position());
  }
}
