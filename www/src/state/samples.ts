// A file of www/samples. Each starts with comments such as `; title: …`, which say how it opens.

import { programOf, type Program } from "../compiler/program";

export const DEFAULT_PASSES = "break-crit-edges,spec-phis";

export interface Sample {
  title: string;
  text: string;
  passes: string;
  flags: string[];
  /** Where it opens. */
  step: number;
  functionName?: string;
  /** It opens in the style of that name. */
  showsLayout?: boolean;
  /** Of a sample in C: the name that it is compiled under, and what it reads when it runs. */
  file?: string;
  input?: string;
}

const HEADING = /^(?:;|\/\/) (title|passes|flags|step|llvm|function|style|file|input): *(.*)\r?\n/gm;

export function readSample(file: string): Sample {
  const fields = new Map([...file.matchAll(HEADING)].map(([, key, value]) => [key, value]));
  return {
    title: fields.get("title") ?? "",
    text: file.replace(HEADING, ""),
    passes: fields.get("passes") ?? DEFAULT_PASSES,
    flags: fields.get("flags")?.split(" ") ?? [],
    step: Number(fields.get("step") ?? 1),
    functionName: fields.get("function"),
    showsLayout: fields.get("style") === "layout",
    file: fields.get("file"),
    input: fields.get("input"),
  };
}

/** Nothing for one in IR. */
export function programOfSample({ file, text }: Sample): Program | undefined {
  return file === undefined ? undefined : programOf(file, text);
}
