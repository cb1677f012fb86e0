// The steps, grouped by pass. Rows have one height, and only those in view exist.

import { useSignal } from "@preact/signals";
import { Ban, Check, ChevronDown, ChevronRight, Flag, PencilLine } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Outline, PassEntry } from "#core";
import { outcomeOf } from "../state/outline";
import { offersFilters, type Filter } from "../state/steps";
import type { Store } from "../state/store";
import { Prose } from "./Code";
import { figure } from "./controls";

const ROW_HEIGHT = 30;
const ICONS = { rewritten: PencilLine, accepted: Check, refused: Ban };

const OWN_FILTERS: [Filter["kind"], string][] = [
  ["all", "All steps"],
  ["rewrites", "Rewrites only"],
  ["refusals", "Refusals only"],
];
const DUMP_FILTERS: [Filter["kind"], string][] = [
  ["all", "Changed the function"],
  ["graph", "Changed the graph"],
  ["weights", "Changed the weights"],
  ["idle", "All passes"],
];

/** A number is a step. */
type Row = number | { pass: PassEntry } | { note: string } | { idle: number; before: number };

function rowsOf(
  { passes, isSkipped, timeline }: Outline,
  isListed: (step: number) => boolean,
  /** The names of the idle passes that are spelled out. Without it, no row tells of idle passes. */
  unfolded: Map<number, string[]> | undefined,
): Row[] {
  const rows: Row[] = [0];
  timeline?.idle.forEach((idle, index) => {
    if (idle > 0 && unfolded) rows.push({ idle, before: index + 1 });
    for (const note of unfolded?.get(index + 1) ?? []) rows.push({ note });
    if (index + 1 < timeline.idle.length && isListed(index + 1)) rows.push(index + 1);
  });
  if (timeline && timeline.idle.length > 1 && rows.length === 1) rows.push({ note: "None of these." });
  let step = 0;
  for (const pass of passes) {
    const length = rows.push({ pass });
    for (const last = step + pass.steps; step < last;) if (isListed(++step)) rows.push(step);
    if (rows.length === length)
      rows.push({ note: pass.steps > 0 ? "None of these." : isSkipped ? "Skipped: optnone." : pass.idle });
  }
  return rows;
}

export function StepList({ store }: { store: Store }): JSX.Element {
  const [shown, filter] = [store.engine.painted.value, store.filter.current.value];
  const [outline, current] = [shown?.outline, shown?.frame.step];
  const [titles, unfolded] = useMemo(() => [new Map([[0, "Start"]]), new Map<number, string[]>()], [outline]);
  const [arrivals, unfoldings, scrolled] = [useSignal(0), useSignal(0), useSignal(0)];
  const rows = useMemo(
    () =>
      outline ? rowsOf(outline, store.filter.test(), filter.kind === "idle" ? unfolded : undefined) : [],
    [outline, filter, unfoldings.value],
  );
  const list = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    const top = rows.indexOf(current ?? 0) * ROW_HEIGHT;
    if (!list.current || top < 0) return;
    const { scrollTop, clientHeight } = list.current;
    const spare = Math.min(2 * ROW_HEIGHT, clientHeight / 4);
    list.current.scrollTop = Math.min(
      top - spare,
      Math.max(scrollTop, top + ROW_HEIGHT + spare - clientHeight),
    );
    scrolled.value = list.current.scrollTop;
  }, [outline, filter, current]);

  const first = Math.max(0, Math.floor(scrolled.value / ROW_HEIGHT) - 10);
  const visible = rows.slice(first, first + Math.ceil(innerHeight / ROW_HEIGHT) + 20);
  const untitled = useMemo(
    () => visible.filter((row): row is number => typeof row === "number" && !titles.has(row)),
    [rows, first, arrivals.value],
  );
  useEffect(() => {
    if (untitled.length === 0) return;
    void store.engine
      .ask((api) => api.titles(untitled))
      .then((found) => {
        found?.forEach((title, index) => titles.set(untitled[index] ?? -1, title));
        arrivals.value += 1;
      });
  }, [titles, untitled.join()]);
  const toggle = async (before: number): Promise<void> => {
    if (!unfolded.delete(before))
      unfolded.set(before, (await store.engine.ask((api) => api.idlePasses(before))) ?? []);
    unfoldings.value += 1;
  };

  const view = (row: Row): JSX.Element => {
    if (typeof row === "number") {
      const outcome = outline && outcomeOf(outline, row);
      const [Icon, title] = [outcome ? ICONS[outcome] : Flag, titles.get(row) ?? `Step ${row}`];
      return (
        <button
          key={row}
          class={outcome}
          aria-current={row === current && "step"}
          title={title}
          onClick={() => store.view.goTo(row)}
        >
          <Icon size={14} />
          <span>
            <Prose text={title} />
          </span>
        </button>
      );
    }
    if ("note" in row) return <p title={row.note}>{row.note}</p>;
    if ("pass" in row)
      return (
        <h2 title={row.pass.summary}>
          {row.pass.name} <small>{figure(row.pass.steps)}</small>
        </h2>
      );
    const Chevron = unfolded.has(row.before) ? ChevronDown : ChevronRight;
    return (
      <button
        key={-row.before}
        class="idle"
        aria-expanded={unfolded.has(row.before)}
        onClick={() => void toggle(row.before)}
      >
        <Chevron size={14} />
        <span>{row.idle === 1 ? "1 pass changes" : `${figure(row.idle)} passes change`} nothing</span>
      </button>
    );
  };
  return (
    <>
      {outline && offersFilters(outline) && <FilterPicker store={store} outline={outline} />}
      <nav
        class={`steps ${rows.length > 1 ? "" : "lone"}`}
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
          {visible.map(view)}
        </div>
      </nav>
      {outline?.timeline && (
        <button
          class="leave-timeline"
          title="Run the passes above on the function as it is on show"
          onClick={() => void store.choices.leaveTimeline()}
        >
          Run passes from here
        </button>
      )}
    </>
  );
}

function FilterPicker({ store, outline }: { store: Store; outline: Outline }): JSX.Element {
  const filter = store.filter.current.value;
  return (
    <select
      class="step-filter"
      aria-label="Steps to list"
      value={filter.kind === "block" ? "known" : filter.kind}
      onChange={({ currentTarget }) => void store.filter.choose(currentTarget.value as Filter["kind"])}
    >
      {(outline.timeline ? DUMP_FILTERS : OWN_FILTERS).map(([kind, label]) => (
        <option value={kind}>{label}</option>
      ))}
      {filter.kind === "block" && (
        <option value="known" disabled>
          Steps on {filter.name === undefined ? "one block" : `%${filter.name}`}
        </option>
      )}
      <option value="block" disabled={!store.view.selection.value}>
        Steps on the selected block
      </option>
    </select>
  );
}
