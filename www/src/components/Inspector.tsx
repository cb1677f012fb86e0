// The step's diff and arithmetic, and the block that the user has clicked.

import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Frame, Hunk, Ledger } from "#core";
import type { Store } from "../state/store";
import { Code, CodeLine, Prose } from "./Code";
import { counted, IconButton } from "./controls";
import { Guide } from "./Guide";

/** More than anyone reads. A step on a huge switch can have thousands. */
const MOST_ROWS = 200;

export function Inspector({ store }: { store: Store }): JSX.Element | null {
  const frame = store.engine.shown.value?.frame;
  const selected = store.selectedBlock.value;
  if (!frame) return null;
  const isChange = frame.diff.some((hunk) => hunk.lines.some(({ mark }) => mark && mark !== "subject"));
  return (
    <div class="inspector" key={`${frame.step} ${selected}`}>
      {selected !== undefined && <BlockDetails store={store} frame={frame} id={selected} />}
      {frame.step === 0 ? (
        <Guide />
      ) : (
        <section>
          <h2>{isChange ? "IR diff" : "IR, unchanged"}</h2>
          {frame.diff.slice(0, MOST_ROWS).map((hunk) => (
            <Listing hunk={hunk} />
          ))}
          <Remainder total={frame.diff.length} noun="more block" />
        </section>
      )}
      {frame.ledgers.map((ledger) => (
        <LedgerTable ledger={ledger} />
      ))}
    </div>
  );
}

function Remainder({ total, noun }: { total: number; noun: string }): JSX.Element | null {
  return total > MOST_ROWS ? <p class="note">… and {counted(total - MOST_ROWS, noun)}.</p> : null;
}

function Listing({ hunk }: { hunk: Hunk }): JSX.Element {
  return (
    <div class="listing">
      {hunk.lines.map((line) => (
        <CodeLine {...line} />
      ))}
    </div>
  );
}

function LedgerTable({ ledger: { title, columns, rows, result, note } }: { ledger: Ledger }): JSX.Element {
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
      {note && <p class="note">{note}</p>}
    </section>
  );
}

function BlockDetails({ store, frame, id }: { store: Store; frame: Frame; id: number }): JSX.Element {
  const showsBefore = store.view.value === "before" && frame.scene.before;
  const { blocks, edges } = showsBefore || frame.scene.after;
  const text = useSignal<Hunk | undefined>(undefined);
  const step = frame.step - (showsBefore ? 1 : 0);
  useEffect(
    () => void store.engine.blockText(step, id).then((hunk) => (text.value = hunk)),
    [frame, step, id],
  );
  const branches = edges.filter((edge) => edge.label && blocks[edge.from]?.id === id);
  return (
    <section>
      <h2>
        Selected block{frame.scene.before && (showsBefore ? ", before the step" : ", after the step")}
        <IconButton
          icon={X}
          label="Deselect"
          shortcut="Esc"
          onClick={() => (store.selectedBlock.value = undefined)}
        />
      </h2>
      {text.value && <Listing hunk={text.value} />}
      {branches.slice(0, MOST_ROWS).map(({ label, to }) => (
        <p class="note">
          <code class="name">
            {label?.text} → {blocks[to]?.title}
          </code>
          <br />
          {label?.why}
        </p>
      ))}
      <Remainder total={branches.length} noun="more edge" />
    </section>
  );
}
