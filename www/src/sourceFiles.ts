// Source files and bitcode that come in: which are compiled, and which are put beside the IR.

import type { SourceText } from "#core";
import { disassemble } from "./compiler/bitcode";
import { filesOf, languageOf, programOf } from "./compiler/program";
import { Stopped } from "./core/client";
import { mebibytes, SOURCE_BYTES } from "./limits";
import type { Store } from "./state/store";
import { causeOf } from "./state/workbench";

/** Of bitcode alone, and in Apple's wrapper. */
const BITCODE_MAGIC = [0x4243c0de, 0xdec0170b];

export async function isBitcode(file: File): Promise<boolean> {
  const head = await file.slice(0, 4).arrayBuffer();
  return head.byteLength === 4 && BITCODE_MAGIC.includes(new DataView(head).getUint32(0));
}

/** Nothing if it cannot be read, which it says. */
export async function readBitcode(
  { compilation, workbench }: Store,
  file: File,
): Promise<string | undefined> {
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return await disassemble(bytes, (args, files) => compilation.compiler.run(args, files));
  } catch (thrown) {
    if (!(thrown instanceof Stopped)) workbench.complain(`${file.name} was not opened: ${causeOf(thrown)}.`);
    return undefined;
  }
}

/** Those that the open IR was compiled from go beside it. Otherwise they are a program, or more of its headers. */
export async function openSources(store: Store, files: SourceText[], isOwn: boolean): Promise<void> {
  const { document, engine, opener, programs, workbench } = store;
  const program = document.program.peek();
  await engine.idle();
  const fitness = !program && store.current.peek() && (await engine.ask((api) => api.sourceFitness(files)));
  const main = mainOf(files);
  if (fitness && fitness.some((fit) => fit !== "unnamed")) addSources(store, files, isOwn);
  else if (main) opener.openProgram(programOf(main.name, main.text, headersOf(main, files)), isOwn);
  else if (program) programs.change({ files: merged(filesOf(program).slice(1), files) });
  else
    workbench.complain(
      `${files.map(({ name }) => name).join(", ")}: the open IR has no line table that names this, and the page compiles only .c and .cpp files. Open IR that was compiled from it with -g, and then add it.`,
    );
}

/** Beside the open IR. */
export function addSources({ document, workbench }: Store, added: SourceText[], isOwn: boolean): void {
  const source = document.source.peek();
  const files = merged(source.files ?? [], added);
  if (files.reduce((sum, { text }) => sum + text.length, 0) > SOURCE_BYTES) {
    workbench.complain(`The source files are larger than the limit of ${mebibytes(SOURCE_BYTES)}.`);
    return;
  }
  if (isOwn) document.edit({ source: { ...source, files } });
  else document.change({ source: { ...source, files } });
  workbench.panels.setOpen("details", true);
}

/** Of a program or of IR. */
export function removeSource({ document }: Store, name: string): void {
  const source = document.source.peek();
  const files = source.files?.filter((file) => file.name !== name);
  document.edit({ source: { ...source, files: files?.length ? files : undefined } });
}

export function compileSource({ document, opener }: Store, main: SourceText): void {
  opener.openProgram(programOf(main.name, main.text, headersOf(main, document.source.peek().files ?? [])));
}

/** Clang compiles one file at a time: the one with `main`, or else the first. */
function mainOf(files: SourceText[]): SourceText | undefined {
  const units = files.filter(({ name }) => languageOf(name));
  return units.find(({ text }) => /\bmain\s*\(/.test(text)) ?? units[0];
}

function headersOf(main: SourceText, files: SourceText[]): SourceText[] | undefined {
  const others = files.filter(({ name }) => name !== main.name);
  return others.length > 0 ? others : undefined;
}

/** A newer file takes the place of its namesake. */
function merged(old: SourceText[], added: SourceText[]): SourceText[] {
  return [...new Map([...old, ...added].map((file) => [file.name, file])).values()];
}
