// Fetches the compiler from the site's own folder, and keeps it for use without a network.

import * as v from "valibot";
import { CACHE, GLUE, MANIFEST, type Manifest } from "./folder";

/** Worded for the user. */
const ABSENT =
  "this site does not have the compiler, which comes as cfgscope-clang.tar.gz to unpack beside it. To get IR without it, run 'clang -O2 -g -S -emit-llvm -fno-discard-value-names' on the source or 'llvm-dis' on bitcode, and open the .ll file";
const CUT_OFF = "the compiler could not be downloaded. The connection may be down";

const manifest = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ files: v.record(v.string(), v.array(v.string())), bytes: v.number() }),
);

export interface Offer extends Manifest {
  /** The browser has all of it. */
  isKept: boolean;
}

/** The worker replaces the global one, for the glue. */
const fetchFromSite = globalThis.fetch.bind(globalThis);

/** With storage off there is none, and each visit downloads anew. */
async function openCache(): Promise<Cache | undefined> {
  try {
    return await caches.open(CACHE);
  } catch {
    return undefined;
  }
}

export async function findOffer(folder: string): Promise<Offer> {
  const kept = await (await openCache())?.match(folder + MANIFEST);
  const response = kept ?? (await fetchFromSite(folder + MANIFEST).catch(() => undefined));
  if (!response || response.status >= 500) throw new Error(CUT_OFF);
  // Some hosts answer every address with their front page.
  const read = v.safeParse(manifest, await response.text());
  if (!read.success) throw new Error(ABSENT);
  return { ...read.output, isKept: kept !== undefined };
}

/** Each file, unpacked. `onProgress` is told the bytes that have arrived. */
export async function download(
  folder: string,
  { files, bytes }: Manifest,
  onProgress: (bytes: number) => void,
): Promise<Map<string, Blob>> {
  const cache = await openCache();
  let arrived = 0;
  const counted = (chunk: Uint8Array, stream: TransformStreamDefaultController<Uint8Array>): void => {
    onProgress((arrived += chunk.length));
    stream.enqueue(chunk);
  };
  const fetched = new Map<string, Blob>();
  const part = async (name: string): Promise<Blob> => {
    const kept = await cache?.match(folder + name);
    if (kept) return kept.blob();
    const response = await fetchFromSite(folder + name);
    if (!response.ok) throw new Error(response.statusText);
    const blob = await new Response(
      response.body?.pipeThrough(new TransformStream({ transform: counted })),
    ).blob();
    fetched.set(name, name === GLUE ? new Blob([blob], { type: "text/javascript" }) : blob);
    return blob;
  };
  const unpacked = async ([name, parts]: [string, string[]]): Promise<[string, Blob]> => {
    const packed = new Blob(await Promise.all(parts.map(part))).stream();
    return [name, await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).blob()];
  };
  try {
    const [whole] = await Promise.all([Promise.all(Object.entries(files).map(unpacked)), part(GLUE)]);
    // Only what has unpacked is kept, and the manifest last. A full disk costs no more than the next download.
    fetched.set(MANIFEST, new Blob([JSON.stringify({ files, bytes })]));
    if (cache) await keep(cache, folder, fetched).catch(() => undefined);
    return new Map(whole);
  } catch {
    throw new Error(CUT_OFF);
  }
}

async function keep(cache: Cache, folder: string, files: Map<string, Blob>): Promise<void> {
  const allVersions = new URL("..", folder).href;
  for (const { url } of await cache.keys())
    if (url.startsWith(allVersions) && !url.startsWith(folder)) await cache.delete(url);
  for (const [name, blob] of files) await cache.put(folder + name, new Response(blob));
}
