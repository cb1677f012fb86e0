// One run of clang, in memory.

import type { Command, Tree } from "@yowasp/clang";
import { COMPILER_OUTPUT_BYTES, mebibytes } from "../limits";

/** By path. */
export type Files = Map<string, string | Uint8Array>;

export interface Printed {
  hasFailed: boolean;
  output: string;
  /** Standard error, up to the first print of a pass dump, and from there on. */
  messages: string;
  dump: string;
}

export type Clang = (args: string[], files: Files) => Promise<Printed>;

const DUMP_START = /^\*\*\* IR Dump /m;

/** Throws an error that is worded for the user if clang does not end by itself. */
export async function invoke(command: Command, args: string[], files: Files): Promise<Printed> {
  const [output, errors] = [[], []] as [Uint8Array<ArrayBuffer>[], Uint8Array<ArrayBuffer>[]];
  const tooMuch = new Error(
    `clang printed more than the limit of ${mebibytes(COMPILER_OUTPUT_BYTES)}. At -O0 it prints far less`,
  );
  let size = 0;
  const into = (chunks: Uint8Array[]) => (bytes: Uint8Array | null) => {
    size += bytes?.length ?? 0;
    if (size > COMPILER_OUTPUT_BYTES) throw tooMuch;
    if (bytes) chunks.push(bytes.slice());
  };
  let hasFailed = false;
  try {
    await command(args, treeOf(files), { stdout: into(output), stderr: into(errors), decodeASCII: false });
  } catch (thrown) {
    // Only an exit has a status.
    if (!(thrown instanceof Error && "code" in thrown)) throw thrown === tooMuch ? tooMuch : crash(thrown);
    hasFailed = true;
  }
  const log = textOf(errors);
  const start = DUMP_START.exec(log)?.index ?? log.length;
  return { hasFailed, output: textOf(output), messages: log.slice(0, start), dump: log.slice(start) };
}

function crash(thrown: unknown): Error {
  const cause = thrown instanceof Error ? thrown.message : String(thrown);
  return new Error(
    /stack|recursion/i.test(cause)
      ? "clang ran out of stack: a template, a macro or an expression nests too deeply, or without end"
      : `clang crashed, or ran out of memory (${cause})`,
  );
}

function textOf(chunks: Uint8Array[]): string {
  const decoder = new TextDecoder();
  return chunks.map((chunk) => decoder.decode(chunk, { stream: true })).join("");
}

function treeOf(files: Files): Tree {
  const root: Tree = Object.create(null) as Tree;
  for (const [path, content] of files) {
    const names = path.split("/");
    const name = names.pop() ?? "";
    let folder = root;
    for (const next of names) folder = (folder[next] ??= Object.create(null) as Tree) as Tree;
    folder[name] = content;
  }
  return root;
}
