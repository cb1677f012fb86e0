// The steps, grouped by pass. Rows have one height, and only those in view exist.

import { useSignal } from "@preact/signals";
import { Ban, Check, Flag, PencilLine } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Outline, PassEntry, StepEntry } from "#core";
import type { Store } from "../state/store";
import { Prose } from "./Code";

const ROW_HEIGHT = 30;
const ICONS = { rewritten: PencilLine, accepted: Check, refused: Ban };

type Row = { pass: PassEntry } | { note: string } | { step: number; entry?: StepEntry };

function rowsOf({ passes, isSkipped }: Outline): Row[] {
  let step = 0;
  const group = (pass: PassEntry): Row[] => {
    const steps = pass.steps.map((entry) => ({ step: ++step, entry }));
    return [
      { pass },
      ...(steps.length > 0 ? steps : [{ note: isSkipped ? "Skipped: optnone." : pass.idle }]),
    ];
  };
  return [{ step }, ...passes.flatMap(group)];
}

export function StepList({ store }: { store: Store }): JSX.Element {
  const shown = store.engine.shown.value;
  const rows = useMemo(() => (shown ? rowsOf(shown.outline) : []), [shown?.outline]);
  const list = useRef<HTMLElement>(null);
  const scrolled = useSignal(0);
  const current = shown?.frame.step;

  useLayoutEffect(() => {
    if (!list.current) return;
    const top = rows.findIndex((row) => "step" in row && row.step === current) * ROW_HEIGHT;
    const { scrollTop, clientHeight } = list.current;
    const spare = Math.min(2 * ROW_HEIGHT, clientHeight / 4);
    list.current.scrollTop = Math.min(
      top - spare,
      Math.max(scrollTop, top + ROW_HEIGHT + spare - clientHeight),
    );
    scrolled.value = list.current.scrollTop;
  }, [rows, current]);

  const first = Math.max(0, Math.floor(scrolled.value / ROW_HEIGHT) - 10);
  const visible = rows.slice(first, first + Math.ceil(innerHeight / ROW_HEIGHT) + 20);
  return (
    <nav
      class="steps"
      aria-label="Steps"
      ref={list}
      onScroll={({ currentTarget }) => (scrolled.value = currentTarget.scrollTop)}
    >
      <div
        style={{
          height: `${rows.length * ROW_HEIGHT}px`,
          paddingTop: `${first * ROW_HEIGHT}px`,
          "--row": `${ROW_HEIGHT}px`,
        }}
      >
        {visible.map((row, index) => (
          <RowView key={first + index} row={row} current={current} store={store} />
        ))}
      </div>
    </nav>
  );
}

function RowView({ row, current, store }: { row: Row; current?: number; store: Store }): JSX.Element {
  if ("note" in row) return <p>{row.note}</p>;
  if ("pass" in row) {
    return (
      <h2 title={row.pass.summary}>
        {row.pass.name} <small>{row.pass.steps.length}</small>
      </h2>
    );
  }
  const Icon = row.entry ? ICONS[row.entry.outcome] : Flag;
  const title = row.entry?.title ?? "Start";
  return (
    <button
      class={row.entry?.outcome}
      aria-current={row.step === current && "step"}
      title={title}
      onClick={() => store.goTo(row.step)}
    >
      <Icon size={14} />
      <span>
        <Prose text={title} />
      </span>
    </button>
  );
}
