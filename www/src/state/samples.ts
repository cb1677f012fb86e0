// A file of www/samples. Each starts with comments such as `; title: …`, which say how it opens.

export const DEFAULT_PASSES = "break-crit-edges,spec-phis";

export interface Sample {
  title: string;
  text: string;
  passes: string;
  flags: string[];
  /** Where it opens. */
  step: number;
}

const HEADING = /^; (title|passes|flags|step|llvm): *(.*)\r?\n/gm;

export function readSample(file: string): Sample {
  const fields = new Map([...file.matchAll(HEADING)].map(([, key, value]) => [key, value]));
  return {
    title: fields.get("title") ?? "",
    text: file.replace(HEADING, ""),
    passes: fields.get("passes") ?? DEFAULT_PASSES,
    flags: fields.get("flags")?.split(" ") ?? [],
    step: Number(fields.get("step") ?? 1),
  };
}
