// Clang's errors and warnings, from what it prints.

import type { CoreError } from "#core";

export interface Diagnostic extends CoreError {
  severity: "error" | "warning";
  /** One of the user's, in which `location` is. */
  file?: string;
  /** The column after what is underlined. Without it, that is one word. */
  endColumn?: number;
}

/** Compiling has failed. */
export class CompileError extends Error {
  constructor(readonly diagnostics: Diagnostic[]) {
    super(diagnostics[0]?.cause);
  }

  static of(cause: string): CompileError {
    return new CompileError([{ severity: "error", cause, location: undefined }]);
  }
}

const MOST_DIAGNOSTICS = 100;
const MESSAGE =
  /^(?:(?<path>[^\s:][^:\n]*):(?<line>\d+):(?<column>\d+):(?<ranges>(?:\{[\d:-]+\})*):? |clang\S*: )?(?<kind>fatal error|error|warning|note): (?<text>.*)(?:\n *\d+ \| (?<quote>.*)\n *\| (?<caret>.*))?/gm;
const INCLUSION = /^In file included from (?<path>[^:\n]+):(?<line>\d+):/gm;

type Parts = Partial<Record<string, string>>;

/** `files` are the user's, by path. A fault in a library's header is put where their code leads to it. */
export function readDiagnostics(log: string, files: Map<string, string>): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  let end = 0;
  let inclusion: Parts | undefined;
  for (const match of log.matchAll(MESSAGE)) {
    const [parts, last] = [match.groups ?? {}, diagnostics.at(-1)];
    inclusion = [...log.slice(end, match.index).matchAll(INCLUSION)].at(0)?.groups ?? inclusion;
    end = match.index + match[0].length;
    if (parts.kind === "note") {
      // It may name the user's line that instantiated a template.
      if (last && last.location?.excerpt === "") Object.assign(last, placeOf(parts, files));
      continue;
    }
    if (diagnostics.length === MOST_DIAGNOSTICS) break;
    const own = placeOf(parts, files);
    const elsewhere = own || parts.path === undefined ? "" : `in ${parts.path}:${parts.line}: `;
    const advice = parts.text?.endsWith("file not found") ? ". If it is yours, open it or drop it here" : "";
    diagnostics.push({
      severity: parts.kind === "warning" ? "warning" : "error",
      cause: `${elsewhere}${parts.text}${advice}`,
      location: undefined,
      ...(own ?? (elsewhere ? placeOf(inclusion ?? {}, files) : undefined)),
    });
  }
  return diagnostics;
}

function placeOf(parts: Parts, files: Map<string, string>): Partial<Diagnostic> | undefined {
  const path = parts.path?.replace(/^\.\//, "") ?? "";
  const [line, byte] = [Number(parts.line), Number(parts.column ?? 1)];
  const code = files.get(path)?.split("\n", line)[line - 1];
  if (code === undefined) return undefined;
  // Clang counts bytes, and the page characters.
  const columnAt = (byte: number): number =>
    Array.from(new TextDecoder().decode(new TextEncoder().encode(code).subarray(0, byte - 1))).length + 1;
  const rangeEnd = new RegExp(`\\{${line}:${byte}-${line}:(\\d+)\\}`).exec(parts.ranges ?? "")?.[1];
  const excerpt = parts.quote === undefined ? "" : `${parts.quote}\n${parts.caret}`;
  return {
    file: path.split("/").at(-1),
    location: { line, column: columnAt(byte), excerpt },
    endColumn: rangeEnd === undefined ? undefined : columnAt(Number(rangeEnd)),
  };
}
