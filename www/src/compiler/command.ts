// Clang's command lines for a program, and the files that they read.

import { CORRECTED_HEADERS, headerFlags } from "./headers";
import { filesOf, type Build, type Program } from "./program";

const TRIPLES: Record<Build["target"], string> = {
  "x86-64": "x86_64-linux-gnu",
  aarch64: "aarch64-linux-gnu",
  wasm32: "wasm32-wasip1",
};

/** Clang splits a file of flags as a shell would. */
const FLAGS_FILE = "flags.rsp";
const IR_FILE = "module.ll";

const LEGIBLE = ["-fno-discard-value-names", "-gline-tables-only"];
const OPTIMISABLE = ["-Xclang", "-disable-O0-optnone"];
export const NO_PASSES = ["-Xclang", "-disable-llvm-passes"];

export interface Invocation {
  args: string[];
  files: Map<string, string>;
}

/** Prints every pass on standard error. Without `functions`, those of all. Only a module has line tables and weights. */
export function tracing(functions?: string[], scope: "module" | "function" = "module"): string[] {
  const options = [
    "-print-changed",
    scope === "module" ? "-print-module-scope" : "-print-loop-func-scope",
    ...(functions ? [`-filter-print-funcs=${functions.join()}`] : []),
  ];
  return [...options.flatMap((option) => ["-mllvm", option]), "-Rpass=.*", "-Rpass-missed=.*"];
}

/** Where clang stops: at IR, or as late as it can. Of the targets, this one generates code only for wasm32. */
export type Goal = "ir" | "code";

export function onSource(program: Program, more: string[], goal: Goal = "ir"): Invocation {
  const { language, file, build } = program;
  const args = [
    ...leading(program, goal),
    ...headerFlags(program),
    "-I.",
    ...more,
    ...trailing(language, file),
  ];
  return { args, files: new Map([...includable(program), ...CORRECTED_HEADERS, [FLAGS_FILE, build.flags]]) };
}

/** `ir` is what the front end made of the program. */
export function onIr(program: Program, ir: string, more: string[], goal: Goal = "ir"): Invocation {
  const files = new Map([
    [IR_FILE, ir],
    [FLAGS_FILE, program.build.flags],
  ]);
  return { args: [...leading(program, goal), ...more, ...trailing("ir", IR_FILE)], files };
}

/** For the user's own clang. */
export function commandLine(program: Program): string {
  const { file, build } = program;
  const words = [
    ...leading(program, build.level === "O0" ? "ir" : "code"),
    ...(build.level === "O0" ? [] : tracing()),
    build.flags,
  ];
  const quoted = /^[\w.+-]+$/.test(file) ? file : `'${file.replaceAll("'", "'\\''")}'`;
  const line = [...words, quoted].filter(Boolean).join(" ").replaceAll("=.*", "='.*'");
  return build.level === "O0" ? line : `${line} 2>dump.txt`;
}

function leading({ language, build: { level, target } }: Program, goal: Goal): string[] {
  const driver = language === "c++" ? "clang++" : "clang";
  return [
    driver,
    `--target=${TRIPLES[target]}`,
    `-${level}`,
    "-S",
    ...(goal === "code" && target === "wasm32" ? [] : ["-emit-llvm"]),
    ...LEGIBLE,
    ...(level === "O0" ? OPTIMISABLE : []),
  ];
}

/** The user's flags come late, so that they win. */
function trailing(language: string, file: string): string[] {
  const reporting = ["-Qunused-arguments", "-fdiagnostics-print-source-range-info", "-fno-color-diagnostics"];
  return [`@${FLAGS_FILE}`, ...reporting, "-o", "-", "-x", language, file];
}

/** A browser gives no file's folder, so a header also lies wherever an `#include` looks for it. */
function includable(program: Program): Map<string, string> {
  const sources = filesOf(program);
  const files = new Map(sources.map(({ name, text }) => [name, text]));
  const inclusions = sources.flatMap(({ text }) => [...text.matchAll(/#[ \t]*include[ \t]*"([^"\n]+)/g)]);
  for (const [, path = ""] of inclusions) {
    const names = path.split("/").filter((name) => !/^\.{0,2}$/.test(name));
    const text = files.get(names.at(-1) ?? "");
    if (text !== undefined) files.set(names.join("/"), text);
  }
  return files;
}
