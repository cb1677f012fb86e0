// Files that come in by picker, drop or paste, and files that are saved.

import { isLesson } from "./lessons/detect";
import { INPUT_BYTES, mebibytes } from "./limits";
import { fromJson, isWorkspace, Unreadable } from "./sharing/format";
import type { OwnText, Store } from "./state/store";

/** Enough to get past the comments that start a text profile. */
const HEAD_BYTES = 4096;

/** IR is opened first, so that a profile that comes with it finds it. Two files of IR are compared. */
export function openFiles(store: Store, files: File[]): Promise<void> {
  return reporting(store, files, async () => {
    const [kinds, texts] = await Promise.all([
      Promise.all(files.map((file) => isProfile(store, file))),
      Promise.all(files.map(read)),
    ]);
    const [one, other] = texts.filter((_, index) => !kinds[index]);
    if (one && other) await compare(store, one, other);
    else if (one) await openText(store, one);
    const profile = files[kinds.indexOf(true)];
    if (profile) await openProfile(store, profile);
  });
}

/** IR, a workspace or a lesson. */
export async function openText(store: Store, own: OwnText): Promise<void> {
  try {
    if (isLesson(own.text)) store.lesson.value = { text: own.text };
    else if (isWorkspace(own.text)) store.restore(fromJson(own.text));
    else await store.openText(own);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    store.complaint.value = `${own.name} ${error.message}.`;
  }
}

export async function openLesson(store: Store, number: string): Promise<void> {
  const { LESSONS } = await import("./lessons/shipped");
  const text = LESSONS[Number(number) - 1]?.text;
  if (text) store.lesson.value = { text, number: Number(number) };
  else
    store.complaint.value = `There is no lesson '${number}'. They are numbered from 1 to ${LESSONS.length}.`;
}

/** From the text that is open to `file`. */
export function compareWith(store: Store, file: File): Promise<void> {
  return reporting(store, [file], async () => compare(store, store.workspace(), await read(file)));
}

async function compare(store: Store, one: OwnText, other: OwnText): Promise<void> {
  const text = await store.engine.ask((api) => api.comparison(one.name, one.text, other.name, other.text));
  if (text === undefined) return;
  await store.openText({ name: `${one.name} and ${other.name}`, text }, 1);
}

export function openProfile(store: Store, file: File): Promise<void> {
  return reporting(store, [file], async () =>
    store.useProfile({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) }),
  );
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

async function isProfile(store: Store, file: File): Promise<boolean> {
  const start = file.slice(0, HEAD_BYTES);
  const [head, text] = await Promise.all([start.arrayBuffer(), readText(start)]);
  return (
    /\.prof(data|raw|text)$/.test(file.name) ||
    Boolean(await store.engine.ask((api) => api.isProfile(new Uint8Array(head), text)))
  );
}

async function read(file: File): Promise<OwnText> {
  return { name: file.name, text: await readText(file) };
}

/** Unlike `File.text`, this follows a byte-order mark. */
function readText(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = reject;
    reader.readAsText(file);
  });
}

async function reporting(store: Store, files: File[], open: () => Promise<void>): Promise<void> {
  const large = files.find(({ size }) => size > INPUT_BYTES);
  store.complaint.value = large && `${large.name} is larger than the limit of ${mebibytes(INPUT_BYTES)}.`;
  try {
    if (!large) await open();
  } catch {
    store.complaint.value = `${files.map(({ name }) => name).join(" or ")} cannot be read. Is it a folder?`;
  }
}
