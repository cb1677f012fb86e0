// The documents that the browser keeps. Each is a small card, which changes with every step, and its bulk.

import * as v from "valibot";
import { DOCUMENT_BYTES } from "../limits";
import { fromFields, sourceFiles, toFields, type Fields } from "../sharing/format";
import type { Content, Identity } from "../state/content";
import type { Workspace } from "../state/workspace";

/** What is needed of IndexedDB, as idb-keyval has it. */
export interface Shelf {
  keys(): Promise<IDBValidKey[]>;
  getMany(keys: string[]): Promise<unknown[]>;
  setMany(entries: [string, unknown][]): Promise<void>;
  delMany(keys: string[]): Promise<void>;
}

export interface Kept extends Identity, Workspace {
  /** In milliseconds since 1970. */
  changed: number;
}

export interface Entry extends Identity {
  name: string;
  changed: number;
  /** In characters. */
  size: number;
  edits: number;
  isLesson: boolean;
  /** Otherwise it lasts only as long as this tab. */
  isSaved: boolean;
}

export type Outcome = "saved" | "too large" | "failed";

const [CARD, BULK] = ["cfgscope-document:", "cfgscope-bulk:"];
const VERSION = 1;
/** Visits are kept only for a reload and for Back. */
const MOST_VISITS = 50;

const card = v.object({
  version: v.literal(VERSION),
  id: v.string(),
  isOwn: v.boolean(),
  changed: v.number(),
  size: v.number(),
  /** A workspace of version 2, with an empty text, an empty profile and no files. */
  fields: v.unknown(),
});
const bulk = v.object({
  text: v.string(),
  files: sourceFiles,
  profile: v.optional(v.instance(Uint8Array<ArrayBuffer>)),
});

export class Library {
  /** What the shelf does not have yet, or will not take. */
  private readonly unsaved = new Map<string, Kept>();
  /** When each document had last changed, as far as this tab knows. */
  private readonly known = new Map<string, number>();
  private lastWritten: Kept | undefined;
  private writes: Promise<unknown> = Promise.resolve();

  constructor(private readonly shelf: Shelf) {}

  /** The user's own, the newest first. */
  async list(): Promise<Entry[]> {
    const unsaved = [...this.unsaved.values()].map((kept) =>
      entryOf(kept, kept.content.source.text.length, false),
    );
    const saved = (await this.entries()).filter(({ id }) => !this.unsaved.has(id));
    return [...unsaved, ...saved].filter(({ isOwn }) => isOwn).sort((a, b) => b.changed - a.changed);
  }

  async load(id: string): Promise<Kept | undefined> {
    if (this.unsaved.has(id)) return this.unsaved.get(id);
    const [first, second] = await this.read([CARD + id, BULK + id]);
    const light = fromCard(first);
    if (!light || !v.is(bulk, second)) return undefined;
    this.known.set(id, light.changed);
    const { isOwn, changed, content, view } = light;
    return { id, isOwn, changed, view, content: withBulk(content, second) };
  }

  /** Whether another tab has changed the document since this one read or wrote it. */
  async isOutdated(id: string): Promise<boolean> {
    await this.writes;
    const [stored] = await this.read([CARD + id]);
    return v.is(card, stored) && stored.changed !== this.known.get(id);
  }

  /** `ready` holds the write back. A newer version of the document takes its place meanwhile. */
  async save(kept: Kept, ready?: Promise<unknown>): Promise<Outcome> {
    this.unsaved.set(kept.id, kept);
    if (kept.content.source.text.length > DOCUMENT_BYTES) return "too large";
    if (ready) await ready;
    return this.inTurn(() => this.write(kept.id)).then(
      () => "saved",
      () => "failed",
    );
  }

  async remove(id: string): Promise<void> {
    this.unsaved.delete(id);
    await this.inTurn(() => this.shelf.delMany([CARD + id, BULK + id])).catch(() => undefined);
  }

  async forgetOldVisits(): Promise<void> {
    const visits = (await this.entries()).filter(({ isOwn }) => !isOwn).sort((a, b) => b.changed - a.changed);
    for (const { id } of visits.slice(MOST_VISITS)) await this.remove(id);
  }

  /** With storage off there is nothing to read. Saving fails too, and says so when there is something to lose. */
  read(keys: string[]): Promise<unknown[]> {
    return Promise.resolve()
      .then(() => this.shelf.getMany(keys))
      .catch(() => []);
  }

  private async entries(): Promise<Entry[]> {
    await this.writes;
    const keys: IDBValidKey[] = await Promise.resolve()
      .then(() => this.shelf.keys())
      .catch(() => []);
    const cards = await this.read(
      keys.filter((key) => typeof key === "string").filter((key) => key.startsWith(CARD)),
    );
    return cards.flatMap((stored) => {
      const light = fromCard(stored);
      return light ? [entryOf(light, light.size, true)] : [];
    });
  }

  private inTurn(action: () => Promise<void>): Promise<void> {
    const done = this.writes.then(action);
    this.writes = done.catch(() => undefined);
    return done;
  }

  private async write(id: string): Promise<void> {
    const [kept, last] = [this.unsaved.get(id), this.lastWritten];
    if (!kept) return;
    const { source, profile } = kept.content;
    const records: [string, unknown][] = [[CARD + id, toCard(kept)]];
    const isSameBulk = last?.id === id && last.content.source === source && last.content.profile === profile;
    // Another tab may have deleted it.
    if (!isSameBulk || !(await this.shelf.getMany([CARD + id]))[0])
      records.push([BULK + id, { text: source.text, files: source.files, profile: profile?.bytes }]);
    await this.shelf.setMany(records);
    this.lastWritten = kept;
    this.known.set(id, kept.changed);
    if (this.unsaved.get(id) === kept) this.unsaved.delete(id);
  }
}

function withBulk(
  content: Content,
  { text, files, profile: bytes = new Uint8Array() }: v.InferOutput<typeof bulk>,
): Content {
  return {
    ...content,
    source: { ...content.source, text, files },
    profile: content.profile && { ...content.profile, bytes },
  };
}

function toCard({ id, isOwn, changed, content, view }: Kept): v.InferInput<typeof card> & { fields: Fields } {
  const fields = toFields({ content: withBulk(content, { text: "" }), view });
  return { version: VERSION, id, isOwn, changed, size: content.source.text.length, fields };
}

/** Nothing if it is damaged, or from a later release. It is then left where it is. */
function fromCard(stored: unknown): (Kept & { size: number }) | undefined {
  try {
    const { id, isOwn, changed, size, fields } = v.parse(card, stored);
    return { id, isOwn, changed, size, ...fromFields(fields) };
  } catch {
    return undefined;
  }
}

function entryOf({ id, isOwn, changed, content }: Kept, size: number, isSaved: boolean): Entry {
  const { name, choice, lesson } = content;
  return { id, isOwn, name, changed, size, edits: choice.edits.length, isLesson: Boolean(lesson), isSaved };
}
