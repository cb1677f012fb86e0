// What the tables of hot spots and of findings have in common.

import type { ComponentChildren, JSX } from "preact";
import type { Runs } from "#core";
import { figure } from "../controls";
import type { Column } from "../SortableTable";

interface Located {
  file: string | null;
  line: number | null;
}

/** An estimate is for each call, as in a block's corner. */
export function runsText(runs: Runs | null, isEstimated: boolean): string {
  if (runs === null) return "?";
  return isEstimated
    ? `×${runs.toLocaleString("en", { maximumSignificantDigits: 3, notation: runs < 1e6 ? "standard" : "scientific" })}`
    : figure(runs);
}

/** Counts sort above estimates, which have another unit. */
export function runsKey(runs: Runs | null, isEstimated: boolean): number {
  return runs === null ? -Infinity : isEstimated ? -1 / (1 + runs) : runs;
}

export function nameOf(row: { function: string; demangled: string | null }): string {
  return row.demangled ?? `@${row.function}`;
}

export function sourcePlace({ file, line }: Located): string {
  return file === null ? "" : `${file}:${line}`;
}

/** Without its folders, for which there is no room. */
export function shortPlace(row: Located): string {
  return sourcePlace(row).replace(/.*[/\\]/, "");
}

/** A column whose cell has a second, smaller line. `text` is in full what the two abridge. */
export function stacked<Row>(
  title: string,
  text: (row: Row) => string,
  lines: (row: Row) => [ComponentChildren, ComponentChildren],
): Column<Row> {
  const cell = (row: Row): JSX.Element => {
    const [first, second] = lines(row);
    return (
      <>
        <span title={text(row)}>{first}</span> <small title={text(row)}>{second}</small>
      </>
    );
  };
  return { title, key: text, cell };
}
