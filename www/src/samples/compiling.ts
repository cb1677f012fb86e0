// Compiles a sample while the site is built, just as the page would.

import type { Command } from "@yowasp/clang";
import { invoke } from "../compiler/clang";
import { compile, type Compiled } from "../compiler/recipe";
import { programOfSample, readSample } from "../state/samples";

export async function compileSample(file: string, runClang: Command): Promise<Compiled> {
  const program = programOfSample(readSample(file));
  if (!program) throw new Error("a sample in C needs a line '// file: NAME.c'");
  const noCore = (): never => {
    throw new Error(`${program.file} is too large to be compiled without the core`);
  };
  return compile(program, undefined, {
    clang: (args, files) => invoke(runClang, args, files),
    functionsOf: noCore,
    ownFunctions: noCore,
    annotated: noCore,
    comparison: noCore,
  });
}
