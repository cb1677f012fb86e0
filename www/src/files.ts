// Files and texts that come in by picker, drop, paste or address, and files that are saved.

import { isSourceFile, pastedProgram } from "./compiler/program";
import { isLesson } from "./lessons/detect";
import { openLesson } from "./lessons/opening";
import { INPUT_BYTES, mebibytes } from "./limits";
import { mayBeMachineCode } from "./machine";
import { readText } from "./text";
import { fromJson, isWorkspace } from "./sharing/format";
import { Unreadable } from "./sharing/schema";
import { addSources, isBitcode, openSources, readBitcode } from "./sourceFiles";
import { newIdentity } from "./state/content";
import type { NamedText } from "./state/opener";
import { inFile } from "./state/session";
import type { Store } from "./state/store";

/** Enough to get past the comments that start a text profile. */
const HEAD_BYTES = 4096;

/** A function, an instruction, a branch or a dump's banner. The core is the judge of the rest. */
const SIGN_OF_IR = /\bdefine\b.*@|%[\w".$-]+ = |\blabel %|\bIR Dump\b|^[ \t]*(ret \w|unreachable\b)/m;

/** A line that no C has. A bug report may quote C beside it. */
const LINE_OF_IR = /^[ \t>+-]*(define\b.*@|%[\w".$-]+ = )|\*\*\* IR Dump\b/m;

function isCompilersOutput(text: string): boolean {
  return LINE_OF_IR.test(text) || mayBeMachineCode(text);
}

/** IR is opened first, so that a profile or source files that come with it find it. Two files of IR are compared. */
export function openFiles(store: Store, given: File[], isOwn = true): Promise<void> {
  return reporting(store, given, async () => {
    const isNewest = store.opener.begin();
    const files = given.filter(({ name }) => !isSourceFile(name));
    const sources = await Promise.all(given.filter(({ name }) => isSourceFile(name)).map(readPlain));
    const [kinds, texts] = await Promise.all([
      Promise.all(files.map((file) => isProfile(store, file))),
      Promise.all(files.map((file) => read(store, file))),
    ]);
    if (!texts.every((text) => text !== undefined)) return;
    const [one, other, ...more] = texts.filter((_, index) => !kinds[index]);
    const [profile, ...moreProfiles] = files.filter((_, index) => kinds[index]);
    if ((one ?? sources[0]) && !isNewest()) return;
    const refusal = one && other && (await compare(store, one, other));
    if (one && (!other || refusal)) await openText(store, one, isOwn);
    if (sources.length > 0 && one) addSources(store, sources, isOwn);
    else if (sources.length > 0) await openSources(store, sources, isOwn);
    if (profile && store.document.program.peek()) await store.engine.settled();
    if (profile) await useProfile(store, profile, isOwn);
    if (refusal) store.workbench.complain(`Only ${one.name} was opened. ${refusal}`);
    const unused = [...more, ...moreProfiles].map(({ name }) => name).join(", ");
    if (unused)
      store.workbench.notify(
        "files",
        `Not used: ${unused}. The page takes two files of IR and one profile at most.`,
      );
  });
}

/** A stray word on the clipboard is no document, and leaves the open one where it is. */
export async function openPasted(store: Store, pasted: NamedText): Promise<void> {
  const { text } = pasted;
  const isKnown =
    isLesson(text) ||
    isWorkspace(text) ||
    SIGN_OF_IR.test(text) ||
    mayBeMachineCode(text) ||
    (await isProgram(store, text));
  if (isKnown) return openText(store, pasted);
  const answer = text.trim() && (await store.engine.askAside((api) => api.functionsOf(text)));
  if (answer && "value" in answer && answer.value.length > 0) return openText(store, pasted);
  const why =
    answer && "refusal" in answer && !answer.refusal.location ? answer.refusal.cause : "it is not LLVM IR";
  store.workbench.complain(`${pasted.name} was not opened: ${answer ? why : "it is empty"}.`);
}

/** What has taken the place of all the text in an editor. In a program's, anything but IR is an edit. */
export async function openPastedOver(store: Store, text: string, edit?: () => void): Promise<void> {
  if (edit && !isCompilersOutput(text)) edit();
  else await openCode(store, { name: "Pasted text", text }, true);
}

/** What `cfgscope view` serves beside the page. `headers` are those of a program. */
export async function openServed(
  store: Store,
  name: string,
  profile: string | null,
  headers: string[],
): Promise<void> {
  const fetched = async (path: string, name: string | null): Promise<File[]> => {
    const response = name === null ? undefined : await fetch(`served/${path}`).catch(() => undefined);
    return response?.ok ? [new File([await response.blob()], name ?? "")] : [];
  };
  const others = headers.map((header, index) => fetched(`header/${index}`, header));
  await openFiles(
    store,
    (await Promise.all([fetched("ir", name), fetched("profile", profile), ...others])).flat(),
    false,
  );
}

/** From the text that is open to `file`. */
export function compareWith(store: Store, file: File): Promise<void> {
  const [{ name }, text] = [store.document.content.peek(), store.ir.peek() ?? ""];
  return reporting(store, [file], async () => {
    const other = await read(store, file);
    if (other) store.workbench.complain(await compare(store, { name, text }, other));
  });
}

export function openProfile(store: Store, file: File): Promise<void> {
  return reporting(store, [file], () => useProfile(store, file, true));
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** IR, a program, a workspace or a lesson. */
export async function openText(store: Store, { name, text }: NamedText, isOwn = true): Promise<void> {
  if (isLesson(text)) return openLesson(store, { text }, isOwn);
  if (!isWorkspace(text)) return openCode(store, { name, text }, isOwn);
  try {
    const [isNewest, workspace] = [store.opener.begin(), await fromJson(text, store.engine)];
    if (isNewest()) store.opener.restore(newIdentity(isOwn), workspace, true);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    store.workbench.complain(`${name} ${error.message}.`);
  }
}

async function openCode(store: Store, code: NamedText, isOwn: boolean): Promise<void> {
  if (await isProgram(store, code.text)) store.opener.openProgram(pastedProgram(code.text), isOwn);
  else await store.opener.openText(code, 0, isOwn);
}

/** Returns why the two cannot be compared, if they cannot. */
async function compare(store: Store, one: NamedText, other: NamedText): Promise<string | undefined> {
  const answer = await store.engine.askAside((api) =>
    api.comparison(one.name, one.text, other.name, other.text),
  );
  if ("refusal" in answer) {
    const { cause, location: at } = answer.refusal;
    return `The files cannot be compared: ${at ? `at line ${at.line}, column ${at.column} ` : ""}${cause}.`;
  }
  const name = one.name === other.name ? `Two files named ${one.name}` : `${one.name} and ${other.name}`;
  await store.opener.openText({ name, text: answer.value }, 1);
  // The summary is there, and an earlier error may have left the editor in front of it.
  store.workbench.chooseTab("step");
  return undefined;
}

/** It is read before it takes the place of another. */
async function useProfile(store: Store, file: File, isOwn: boolean): Promise<void> {
  const [{ name }, bytes] = [file, new Uint8Array(await file.arrayBuffer())];
  const answer = await store.engine.askAside((api) => api.checkProfile(bytes));
  if ("value" in answer) return store.choices.useProfile({ name, bytes }, isOwn);
  store.workbench.complain(`The profile was not loaded: ${inFile(name, answer.refusal).cause}.`);
}

async function isProfile(store: Store, file: File): Promise<boolean> {
  const start = file.slice(0, HEAD_BYTES);
  const [head, text] = await Promise.all([start.arrayBuffer(), readText(start)]);
  return (
    /\.prof(data|raw|text)$/.test(file.name) ||
    store.engine.askAside((api) => api.isProfile(new Uint8Array(head), text))
  );
}

async function isProgram({ engine }: Store, text: string): Promise<boolean> {
  return !isCompilersOutput(text) && engine.askAside((api) => api.isProgram(text.slice(0, 4 * HEAD_BYTES)));
}

/** Nothing if it is bitcode that cannot be read. */
async function read(store: Store, file: File): Promise<NamedText | undefined> {
  const text = (await isBitcode(file)) ? await readBitcode(store, file) : await readText(file);
  return text === undefined ? undefined : { name: file.name, text };
}

async function readPlain(file: File): Promise<NamedText> {
  return { name: file.name, text: await readText(file) };
}

async function reporting(store: Store, files: File[], open: () => Promise<void>): Promise<void> {
  const large = files.find(({ size }) => size > INPUT_BYTES);
  store.workbench.complain(large && `${large.name} is larger than the limit of ${mebibytes(INPUT_BYTES)}.`);
  try {
    if (!large) await open();
  } catch {
    store.workbench.complain(`${files.map(({ name }) => name).join(" or ")} cannot be read. Is it a folder?`);
  }
}
