// C or C++ source, with all that decides what clang makes of it.

import type { SourceText } from "#core";

export const LANGUAGES = ["c", "c++"] as const;
export const LEVELS = ["O0", "O1", "O2", "O3", "Os"] as const;
export const TARGETS = ["x86-64", "aarch64", "wasm32"] as const;

export type Language = (typeof LANGUAGES)[number];

export interface Build {
  level: (typeof LEVELS)[number];
  target: (typeof TARGETS)[number];
  /** As on a command line. */
  flags: string;
  profile?: BuildProfile;
}

/** The counts of a run, which clang optimises with. */
export interface BuildProfile {
  text: string;
  /** The result is shown beside the one without it, in place of the timeline. */
  isCompared?: boolean;
  /** The source has changed since the run. */
  isStale?: boolean;
}

export interface Program {
  language: Language;
  text: string;
  /** The name that `text` is compiled under. */
  file: string;
  /** What it may include. */
  files?: SourceText[];
  build: Build;
}

/** As in clang, `__builtin_expect` becomes weights before anything is counted, so that the counts replace them. */
export const BEFORE_COUNTING = "lower-expect";

export const USUAL_BUILD: Build = { level: "O2", target: "x86-64", flags: "" };

/** Nothing for a file that is not compiled by itself, such as a header. */
export function languageOf(name: string): Language | undefined {
  if (/\.(cpp|cc|cxx|c\+\+|ii)$/i.test(name) || name.endsWith(".C")) return "c++";
  return /\.[ci]$/.test(name) ? "c" : undefined;
}

/** Of any language that has a front end for LLVM. */
export function isSourceFile(name: string): boolean {
  const others = /\.(h|hh|hpp|hxx|inc|inl|ipp|tcc|def|rs|swift|zig|m|mm|cu|cl|d|jl|go|f|f90)$/i;
  return languageOf(name) !== undefined || others.test(name);
}

export function programOf(name: string, text: string, files?: SourceText[]): Program {
  // Clang would take these for a flag, or for a file of flags.
  const file = name.replace(/^[-@]/, "_");
  return { language: languageOf(name) ?? "c", text, file, files, build: USUAL_BUILD };
}

/** Source that came without a name to tell its language. */
export function pastedProgram(text: string): Program {
  const isCpp = /^[ \t]*(#\s*include\s*<\w+>|template\s*<|namespace\b|using\s|class\s)|\bstd::/m.test(text);
  return programOf(isCpp ? "main.cpp" : "main.c", text);
}

export function filesOf({ file, text, files = [] }: Program): SourceText[] {
  return [{ name: file, text }, ...files];
}

/** This clang has no other back end, and without one LLVM has no costs of the target. */
export function hasGenericCosts({ target }: Build): boolean {
  return target !== "wasm32";
}

/** Whether the front end makes the same graphs of both, so that the counts of one fit the other. */
export function isSameCode(one: Program, other: Program): boolean {
  const parts = ({ language, text, files, build: { level, target, flags } }: Program): unknown[] => [
    language,
    text,
    files,
    level === "O0",
    target,
    flags,
  ];
  const others = parts(other);
  return parts(one).every((part, index) => part === others[index]);
}
