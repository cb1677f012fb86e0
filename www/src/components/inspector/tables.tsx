// Diffs and ledgers.

import type { JSX } from "preact";
import type { Hunk, Ledger } from "#core";
import { Code, CodeLine, Prose } from "../Code";
import { counted } from "../controls";

/** More than anyone reads. A step on a huge switch can have thousands. */
export const MOST_ROWS = 200;

export function Remainder({ total, noun }: { total: number; noun: string }): JSX.Element | null {
  return total > MOST_ROWS ? <p class="note">… and {counted(total - MOST_ROWS, noun)}.</p> : null;
}

/** Of all hunks together. More would hold up the picture. */
const MOST_LINES = 400;

export function Listings({ hunks }: { hunks: Hunk[] }): JSX.Element {
  let room = MOST_LINES;
  const shown = hunks.filter(({ lines }) => (room -= Math.min(lines.length, MOST_ROWS)) >= 0);
  return (
    <>
      {shown.map(({ lines }) => (
        <div class="listing">
          {lines.slice(0, MOST_ROWS).map((line) => (
            <CodeLine {...line} />
          ))}
          <Remainder total={lines.length} noun="more line" />
        </div>
      ))}
      {shown.length < hunks.length && <p class="note">… and more blocks.</p>}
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
                <td>{figure}</td>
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
