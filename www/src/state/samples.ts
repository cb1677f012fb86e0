// The files of www/samples. Each starts with comments such as `; title: …`, which say how it opens.

export const DEFAULT_PASSES = "break-crit-edges,spec-phis";

export interface Sample {
  title: string;
  text: string;
  passes: string;
  flags: string[];
  /** Where it opens. */
  step: number;
  group: (typeof GROUPS)[number];
}

export const GROUPS = ["Edges and probabilities", "Loops and SSA", "Profiles", "CodeGenPrepare"] as const;

const HEADING = /^; (title|passes|flags|step|llvm): *(.*)\r?\n/gm;

function sample(file: string): Sample {
  const fields = new Map([...file.matchAll(HEADING)].map(([, key, value]) => [key, value]));
  const passes = fields.get("passes") ?? DEFAULT_PASSES;
  return {
    title: fields.get("title") ?? "",
    text: file.replace(HEADING, ""),
    passes,
    flags: fields.get("flags")?.split(" ") ?? [],
    step: Number(fields.get("step") ?? 1),
    group: groupOf(passes),
  };
}

function groupOf(passes: string): Sample["group"] {
  if (passes.includes("codegenprepare")) return "CodeGenPrepare";
  if (passes.includes("pgo-")) return "Profiles";
  return /loop|ssa|mem2reg/.test(passes) ? "Loops and SSA" : "Edges and probabilities";
}

const FILES = import.meta.glob<string>("../../samples/**/*.ll", {
  query: "?raw",
  import: "default",
  eager: true,
});
const { "../../samples/speculate.ll": first = "", ...others } = FILES;

export const FIRST_SAMPLE = sample(first);
export const SAMPLES = [FIRST_SAMPLE, ...Object.values(others).map(sample)];
