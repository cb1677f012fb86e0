// Files that come in by picker, drop or paste, and files that are saved.

import type { Store } from "./state/store";

/** Enough to get past the comments that start a text profile. */
const HEAD_BYTES = 4096;

/** IR is opened first, so that a profile that comes with it finds it. */
export async function openFiles(store: Store, files: File[]): Promise<void> {
  const kinds = await reporting(store, files, () => Promise.all(files.map((file) => isProfile(store, file))));
  const [ir, profile] = [false, true].map((kind) => files[kinds?.indexOf(kind) ?? -1]);
  if (ir) await reporting(store, [ir], async () => store.openText({ name: ir.name, text: await textOf(ir) }));
  if (profile) await openProfile(store, profile);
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
  const head = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
  return (
    /\.prof(data|raw|text)$/.test(file.name) || Boolean(await store.engine.ask((api) => api.isProfile(head)))
  );
}

/** Unlike `File.text`, this follows a byte-order mark. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = reject;
    reader.readAsText(file);
  });
}

async function reporting<T>(store: Store, files: File[], read: () => Promise<T>): Promise<T | undefined> {
  try {
    return await read();
  } catch {
    const cause = `${files.map(({ name }) => name).join(" or ")} cannot be read. Is it a folder?`;
    store.engine.sourceError.value = { cause, location: undefined };
    return undefined;
  }
}
