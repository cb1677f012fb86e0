// Bitcode as text, through clang's own reader.

import type { Clang } from "./clang";

/** Clang gives a module the triple that it compiles for. With no back end for that, it keeps the data layout. */
const STAND_IN = "x86_64-none-cfgscope";
const PRINTING = ["clang", "-cc1", "-triple", STAND_IN, "-emit-llvm", "-disable-llvm-passes", "-o", "-"];
const FILE = "input.bc";

/** Throws an error that is worded for the user. */
export async function disassemble(bitcode: Uint8Array, clang: Clang): Promise<string> {
  const files = new Map([[FILE, bitcode]]);
  const { hasFailed, output, messages } = await clang([...PRINTING, "-x", "ir", FILE], files);
  if (hasFailed) throw new Error(refusal(/error: (.*)/.exec(messages)?.[1] ?? messages));
  // Only the linker's warning tells which triple the module had.
  const linking = [...PRINTING, "-mlink-builtin-bitcode", FILE, "-x", "c", "-"];
  const linked = await clang(linking, files);
  const triple = /different target triples: '.*?' is '(.*?)'/.exec(linked.messages)?.[1];
  return output.replace(`target triple = "${STAND_IN}"\n`, () =>
    triple ? `target triple = "${triple}"\n` : "",
  );
}

function refusal(cause: string): string {
  const [, producer, reader] = /Producer: 'LLVM(\d+).*Reader: 'LLVM (\d+)/.exec(cause) ?? [];
  return Number(producer) > Number(reader)
    ? `it is from LLVM ${producer}, which is too new for this page's LLVM ${reader}. That release's llvm-dis turns it into text`
    : `it is damaged or cut short (LLVM says: ${cause})`;
}
