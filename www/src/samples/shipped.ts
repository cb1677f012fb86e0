// Every sample, by its pass. They are fetched with the dialog that lists them.

import { readSample, type Sample } from "../state/samples";
import { PROGRAMS } from "./programs";

export interface Listed extends Sample {
  pass: string;
  /** The comment that it opens with. */
  about: string;
}

/** From the simplest. Any other comes after these. */
const ORDER = [
  "clang",
  "break-crit-edges",
  "spec-phis",
  "mem2reg",
  "lower-expect",
  "simplifycfg",
  "jump-threading",
  "sccp",
  "instsimplify",
  "dce",
  "loop-simplify",
  "lcssa",
  "loop-rotate",
  "pgo-instr-gen",
  "codegenprepare",
  "llc",
];

const FILES = import.meta.glob<string>("../../samples/**/*.{ll,mir}", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** The one that its folder is named after, or else the last of its pipeline. */
function passOf(path: string, passes: string): string {
  const names = passes.replace(/<[^>]*>/g, "").match(/[\w-]+/g) ?? [];
  return names.find((name) => path.includes(`/${name}/`)) ?? names.at(-1) ?? "";
}

function listed(sample: Sample, pass: string): Listed {
  const comment = /^(?:(?:;|\/\/).*\n)*/.exec(sample.text.trimStart())?.[0] ?? "";
  return {
    ...sample,
    pass,
    about: comment
      .replace(/^; \*\*\* IR [^]*/m, "")
      .replace(/^(;|\/\/)/gm, "")
      .replace(/\s+/g, " ")
      .trim(),
  };
}

function fromFile([path, file]: [string, string]): Listed {
  const sample = readSample(file);
  return listed(sample, path.endsWith(".mir") ? "llc" : passOf(path, sample.passes));
}

function rank({ pass }: Listed): number {
  return ORDER.includes(pass) ? ORDER.indexOf(pass) : ORDER.length;
}

export const SAMPLES = [
  ...PROGRAMS.map((program) => listed(program, "clang")),
  ...Object.entries(FILES).map(fromFile),
].sort((one, other) => rank(one) - rank(other) || one.pass.localeCompare(other.pass));
