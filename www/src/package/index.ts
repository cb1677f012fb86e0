// The npm package's API: the answers of the command line.

import init, { Core, type CoreError } from "#core";
import module from "#pkg/cfgscope_bg.wasm?url";

export interface PassOptions {
  /** As for `opt -passes=`. */
  passes?: string;
  /** Such as `-mtriple=riscv64`. */
  flags?: string[];
  /** A text, indexed or raw profile, for `pgo-instr-use`. */
  profile?: Uint8Array;
}

export interface WalkOptions extends PassOptions {
  /** Without it, the function with the most blocks. */
  function?: string;
  /** In a dump, goes on past the IR to the last machine pass. */
  machine?: boolean;
}

export interface PictureOptions extends WalkOptions {
  /** 0 is the input. Without it, the last. */
  step?: number;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface MachineBlock {
  /** The IR block that it came from. */
  origin: string | null;
  /** In bytes. */
  alignment: number | null;
  /** Whether it is a landing pad. */
  pad: boolean;
}

/** As `cfgscope graph --format json` prints it. `from` and `to` index `blocks`. */
export interface Graph {
  function: string;
  width: number;
  height: number;
  blocks: (Box & { name: string; frequency: number; count: number | null } & Partial<MachineBlock>)[];
  edges: {
    from: number;
    to: number;
    points: [number, number][];
    probability: number;
    count: number | null;
    label: (Box & { text: string }) | null;
    /** Only in machine code. */
    fallthrough?: boolean;
  }[];
}

/** As a line of `cfgscope steps --format json`. */
export interface Report {
  function: string;
  step: number;
  pass: string;
  /** Whether blocks or edges changed. */
  reshapes: boolean;
  /** In a dump, null unless cfgscope's own pass arrives at LLVM's print. */
  decisions: string[] | null;
  summary: string;
  purpose: string | null;
  check: { verdict: "checked" | "differs" | "unchecked"; pass: string; sentence: string } | null;
  remarks: {
    own: boolean;
    pass: string | null;
    kind: "passed" | "missed" | "analysis" | "unknown";
    text: string;
    place: string | null;
  }[];
  /** Only of machine code: the share of executed edges that fall through, and the hottest taken jumps. */
  layout?: {
    before: number | null;
    after: number | null;
    jumps: { from: string; to: string; frequency: number; share: number }[];
  };
}

export interface CheckOptions extends WalkOptions {
  /** A count has shifted if it changes by more than this many percent of its larger value. Without it, 10. */
  tolerance?: number;
}

/** As a line of `cfgscope hot --format json`. */
export interface HotSpot {
  file: string | null;
  line: number | null;
  /** If it is `estimated`, for each call of its function. */
  count: number;
  estimated: boolean;
  guessed: boolean;
  library: boolean;
  function: string;
  block: string;
}

/** Each table has its hottest row first. */
export interface Hot {
  lines: HotSpot[];
  functions: (HotSpot & { calls: number | null })[];
  loops: (HotSpot & { entries: number; trips: number | null; depth: number })[];
  branches: (HotSpot & {
    to: string;
    bias: number;
    disagrees: { rule: string; to: string; probability: number } | null;
  })[];
  warnings: string[];
}

/** As a line of `cfgscope check --format json`. */
export interface Finding {
  function: string;
  step: number;
  pass: string;
  certain: boolean;
  block: string;
  kind: "dropped" | "swapped" | "missing" | "shifted";
  executions: number | null;
  estimated: boolean;
  file: string | null;
  line: number | null;
  before: number[] | number | null;
  after: number[] | number | null;
  sentence: string;
}

export interface Audit {
  /** Those with the most executions at stake come first. */
  findings: Finding[];
  /** What the input lacks for a full audit. */
  gaps: string[];
}

/** Bad input. Lines and columns count from 1, and are absent if the fault is not in the IR. */
export class CfgscopeError extends Error {
  constructor(
    message: string,
    readonly line?: number,
    readonly column?: number,
  ) {
    super(line === undefined ? message : `${line}:${column}: ${message}`);
  }
}

/** Runs passes on a whole module. `report` is what printers printed. */
export function opt(ir: string, options: PassOptions = {}): Promise<{ ir: string; report: string }> {
  return ask(options, (core) => core.opt(ir, options.passes ?? "", options.flags ?? []));
}

/** The reason for each step. `ir` may also be a fragment, a pass dump or machine code. */
export function steps(ir: string, options: WalkOptions = {}): Promise<string[]> {
  return walk(ir, options, (core) => core.reasons());
}

/** Each step in full. For a dump, that has the decisions which are checked against it, and LLVM's remarks. */
export function reports(ir: string, options: WalkOptions = {}): Promise<Report[]> {
  return walk(ir, options, (core) => core.reports() as Report[]);
}

export function graph(ir: string, options: PictureOptions = {}): Promise<Graph> {
  return walk(ir, options, (core) => core.graph(options.step ?? LAST) as Graph);
}

export function svg(ir: string, options: PictureOptions = {}): Promise<string> {
  return walk(ir, options, (core) => core.wholeSvg(options.step ?? LAST));
}

/** The hot spots after the passes. Without a `function`, those of the whole module. */
export function hot(ir: string, options: WalkOptions = {}): Promise<Hot> {
  return walk(ir, options, (core) => core.hot(options.function !== undefined) as Hot);
}

/** Where the passes, or those of a dump, harm a profile. Two texts are compared. Without a `function`, in all. */
export async function check(
  ir: string | [before: string, after: string],
  options: CheckOptions = {},
): Promise<Audit> {
  const text =
    typeof ir === "string" ? ir : await ask({}, (core) => core.comparison("before", ir[0], "after", ir[1]));
  return walk(text, options, (core) => {
    const { findings, gaps } = core.check(options.function !== undefined, options.tolerance);
    return { findings, gaps };
  });
}

const LAST = 2 ** 31;
let loading: Promise<unknown> | undefined;

async function ask<T>({ profile }: PassOptions, question: (core: Core) => T): Promise<T> {
  await (loading ??= init({ module_or_path: module }));
  const core = new Core();
  try {
    core.setProfile(profile);
    return question(core);
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    const { cause, location } = thrown as CoreError;
    throw new CfgscopeError(cause, location?.line, location?.column);
  } finally {
    core.free();
  }
}

function walk<T>(ir: string, options: WalkOptions, question: (core: Core) => T): Promise<T> {
  const { passes = "", flags = [], function: name } = options;
  return ask(options, (core) => {
    const { functions, chosen } = core.open(new TextEncoder().encode(ir), {
      functionName: name,
      passes,
      flags,
      edits: [],
      ignoreOptnone: false,
      from: undefined,
      endsWithIr: !options.machine,
    });
    if (name !== undefined && ![name, name.replace(/^@/, "")].includes(functions[chosen]?.name ?? "")) {
      throw new CfgscopeError(`no function '${name}' is defined`);
    }
    return question(core);
  });
}
