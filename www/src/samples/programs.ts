// The samples in C. The site keeps what clang makes of each, so that they open without the compiler.

import { isSameCode, USUAL_BUILD, type Program } from "../compiler/program";
import type { Compiled } from "../compiler/recipe";
import { programOfSample, readSample, type Sample } from "../state/samples";

const FILES = import.meta.glob<string>("../../samples/c/*.c", {
  query: "?raw",
  import: "default",
  eager: true,
});
/** `compiler.plugin.ts` makes these. */
const RESULTS = import.meta.glob<Compiled>("../../samples/c/*.c", { query: "?compiled", import: "default" });

const KEPT = Object.entries(FILES).map(([path, file]) => ({
  sample: readSample(file),
  result: RESULTS[path],
}));

export const PROGRAMS: Sample[] = KEPT.map(({ sample }) => sample);

export async function keptResult(program: Program): Promise<Compiled | undefined> {
  const { level, profile } = program.build;
  const isIt = (kept: Program | undefined): boolean =>
    kept?.file === program.file && isSameCode(kept, program);
  if (level !== USUAL_BUILD.level || profile) return undefined;
  return KEPT.find(({ sample }) => isIt(programOfSample(sample)))?.result?.();
}
