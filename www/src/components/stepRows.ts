// The rows of the list of steps.

import type { DumpNotes, Outline, PassEntry, Remark } from "#core";

/** A number is a step. A `decision` is of the dump's step above it. */
export type Row =
  | number
  | { pass: PassEntry }
  | { heading: string }
  | { note: string }
  | { idle: number; before: number }
  | { decision: number }
  /** Of one pass that took no step. */
  | { remarks: [Remark, ...Remark[]] };

export function ownRows({ passes, isSkipped }: Outline, isListed: (step: number) => boolean): Row[] {
  const rows: Row[] = [0];
  let step = 0;
  for (const pass of passes) {
    const length = rows.push({ pass });
    for (const last = step + pass.steps; step < last;) if (isListed(++step)) rows.push(step);
    if (rows.length === length)
      rows.push({ note: pass.steps > 0 ? "None of these." : isSkipped ? "Skipped: optnone." : pass.idle });
  }
  return rows;
}

interface DumpListing {
  /** How many passes changed nothing after each step, from the start. */
  idle: number[];
  isListed: (step: number) => boolean;
  /** The names of the idle passes that are spelled out. Without it, no row tells of idle passes. */
  spelledOut: Map<number, string[]> | undefined;
  notes: DumpNotes | undefined;
  /** The first step that ends in machine code. */
  machineFrom: number | undefined;
  /** The step that is open into its decisions. */
  unfolded: { step: number; decisions: number };
}

export function dumpRows({ idle, isListed, spelledOut, notes, machineFrom, unfolded }: DumpListing): Row[] {
  const [rows, remarks]: [Row[], Map<number, Row[]>] = [[], remarkRows(notes?.remarks ?? [])];
  idle.forEach((count, step) => {
    const decisions = step === unfolded.step ? unfolded.decisions : 0;
    if (step > 0 && step === machineFrom) rows.push({ heading: "Machine code" });
    if (isListed(step) || decisions > 0) rows.push(step);
    for (let decision = 1; decision <= decisions; decision++) rows.push({ decision });
    if (count > 0 && spelledOut) rows.push({ idle: count, before: step + 1 });
    for (const note of spelledOut?.get(step + 1) ?? []) rows.push({ note });
    for (const row of (isListed(step) && remarks.get(step)) || []) rows.push(row);
  });
  if (idle.length > 1 && rows.length === 1) rows.push({ note: "None of these." });
  return rows;
}

/** By the step that they follow. An analysis is only the working of another remark, and has no row of its own. */
function remarkRows(remarks: Remark[]): Map<number, Row[]> {
  const rows = new Map<number, { remarks: [Remark, ...Remark[]] }[]>();
  for (const remark of remarks.filter(({ own, kind }) => !own && kind !== "analysis")) {
    const after = rows.get(remark.step) ?? [];
    const last = after.at(-1)?.remarks;
    if (last && last[0].pass === remark.pass) last.push(remark);
    else after.push({ remarks: [remark] });
    rows.set(remark.step, after);
  }
  return rows;
}
