// Diffs and ledgers.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Hunk, Ledger } from "#core";
import { Code, CodeLine, Prose } from "../Code";
import { counted } from "../controls";

/** More than anyone reads. A step on a huge switch can have thousands. */
export const MOST_ROWS = 200;
/** A longer cell is a phrase, which wraps. */
const LONGEST_FIGURE = 16;

export function Remainder({ total, noun }: { total: number; noun: string }): JSX.Element | null {
  return total > MOST_ROWS ? <p class="note">… and {counted(total - MOST_ROWS, noun)}.</p> : null;
}

/** Of all hunks together, at first and with each click. More would hold up the page. */
const LINES_AT_ONCE = 100;

export function Listings({ hunks }: { hunks: Hunk[] }): JSX.Element {
  const wanted = useSignal({ of: hunks[0], lines: LINES_AT_ONCE });
  const most = wanted.value.of === hunks[0] ? wanted.value.lines : LINES_AT_ONCE;
  let room = most;
  const shown = hunks.map(({ lines }) => lines.slice(0, Math.max(0, (room -= lines.length) + lines.length)));
  return (
    <>
      {shown
        .filter((lines) => lines.length > 0)
        .map((lines) => (
          <div class="listing">
            {lines.map((line) => (
              <CodeLine {...line} />
            ))}
          </div>
        ))}
      {room < 0 && (
        <p class="note">
          … and {counted(-room, "more line")}.{" "}
          <button class="link" onClick={() => (wanted.value = { of: hunks[0], lines: most + LINES_AT_ONCE })}>
            Show more
          </button>
        </p>
      )}
    </>
  );
}

export function LedgerTable({
  ledger: { title, columns, rows, result, note },
}: {
  ledger: Ledger;
}): JSX.Element {
  return (
    <section>
      <h2>{title}</h2>
      <table>
        {columns.length > 0 && (
          <thead>
            <tr>
              {columns.map((column) => (
                <th scope="col">{column}</th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {rows.slice(0, MOST_ROWS).map(({ label, isCode, figures }) => (
            <tr>
              <th scope="row">{isCode ? <Code text={label} /> : <Prose text={label} />}</th>
              {figures.map((figure) => (
                <td class={figure.length > LONGEST_FIGURE ? "phrase" : undefined}>{figure}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <Remainder total={rows.length} noun="more row" />
      {result && <p class="result">{result}</p>}
      {note && (
        <p class="note">
          <Prose text={note} explains />
        </p>
      )}
    </section>
  );
}
