// The steps, grouped by pass. Rows have one height, and only those in view exist.

import { useSignal } from "@preact/signals";
import {
  Ban,
  Check,
  ChevronDown,
  ChevronRight,
  Flag,
  MessageSquareText,
  PencilLine,
  TriangleAlert,
} from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Outcome, Remark } from "#core";
import { dumpOf, outcomeOf, outerStepOf } from "../state/outline";
import { offersFilters } from "../state/steps";
import type { Store } from "../state/store";
import { VERDICT_ICONS } from "./CheckBar";
import { Prose } from "./Code";
import { figure } from "./controls";
import { FilterPicker } from "./FilterPicker";
import { dumpRows, ownRows, type Row } from "./stepRows";

const ROW_HEIGHT = 30;
const PREVIEWED = 6;
const ICONS = { rewritten: PencilLine, accepted: Check, refused: Ban };

export function StepList({ store }: { store: Store }): JSX.Element {
  const [shown, filter, { decisions }] = [store.engine.painted.value, store.filter.current.value, store];
  const [outline, step] = [dumpOf(shown) ?? shown?.outline, outerStepOf(shown)];
  const [notes, check, decision] = [
    decisions.notes.value,
    decisions.check.value,
    shown?.within && shown.frame.step,
  ];
  const [titles, spelledOut] = useMemo(
    () => [new Map([[0, "Start"]]), new Map<number, string[]>()],
    [outline],
  );
  const [arrivals, toggles, scrolled] = [useSignal(0), useSignal(0), useSignal(0)];
  const rows = useMemo(() => {
    if (!outline?.timeline) return outline ? ownRows(outline, store.filter.test()) : [];
    return dumpRows({
      idle: outline.timeline.idle,
      isListed: store.filter.test(),
      spelledOut: filter.kind === "idle" ? spelledOut : undefined,
      notes,
      machineFrom: outline.timeline.machineFrom,
      unfolded: { step, decisions: check?.titles.length ?? 0 },
    });
  }, [outline, filter, toggles.value, notes, check]);
  const list = useRef<HTMLElement>(null);
  useEffect(() => store.profiling.markSteps(), [store]);

  useLayoutEffect(() => {
    const index = rows.indexOf(step);
    if (!list.current || index < 0) return;
    const top = (index + (check ? (decision ?? 0) : 0)) * ROW_HEIGHT;
    const { scrollTop, clientHeight } = list.current;
    const spare = Math.min(2 * ROW_HEIGHT, clientHeight / 4);
    // A step that has just unfolded brings its first decisions into view.
    const below = decision === undefined ? Math.min(check?.titles.length ?? 0, PREVIEWED) * ROW_HEIGHT : 0;
    list.current.scrollTop = Math.min(
      top - spare,
      Math.max(scrollTop, top + ROW_HEIGHT + Math.max(spare, below) - clientHeight),
    );
    scrolled.value = list.current.scrollTop;
  }, [outline, filter, step, decision, notes, check]);

  const first = Math.max(0, Math.floor(scrolled.value / ROW_HEIGHT) - 10);
  const visible = rows.slice(first, first + Math.ceil(innerHeight / ROW_HEIGHT) + 20);
  // A dump's titles come with its notes.
  const untitled = useMemo(
    () =>
      visible.filter(
        (row): row is number => typeof row === "number" && !titles.has(row) && !outline?.timeline,
      ),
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
    if (!spelledOut.delete(before))
      spelledOut.set(before, (await store.engine.ask((api) => api.idlePasses(before))) ?? []);
    toggles.value += 1;
  };

  const view = (row: Row): JSX.Element => {
    if (typeof row === "number")
      return (
        <StepButton
          key={row}
          outcome={outline && outcomeOf(outline, row)}
          title={notes?.steps[row]?.title ?? titles.get(row) ?? `Step ${row}`}
          isCurrent={row === step && !decision}
          onClick={() => store.view.goTo(row)}
        >
          <Badges store={store} step={row} />
        </StepButton>
      );
    if ("decision" in row)
      return (
        <StepButton
          key={`${step}.${row.decision}`}
          isNested
          outcome={check && outcomeOf(check, row.decision)}
          title={check?.titles[row.decision - 1] ?? ""}
          isCurrent={row.decision === decision}
          onClick={() => decisions.enter(row.decision)}
        />
      );
    if ("remarks" in row) return <RemarkButton store={store} remarks={row.remarks} />;
    if ("heading" in row) return <h2>{row.heading}</h2>;
    if ("note" in row) return <p title={row.note}>{row.note}</p>;
    if ("pass" in row)
      return (
        <h2 title={row.pass.summary}>
          {row.pass.name} <small>{figure(row.pass.steps)}</small>
        </h2>
      );
    const Chevron = spelledOut.has(row.before) ? ChevronDown : ChevronRight;
    return (
      <button
        key={-row.before}
        class="idle"
        aria-expanded={spelledOut.has(row.before)}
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
      {outline?.timeline && outline.timeline.machineFrom !== 0 && (
        <button
          class="leave-timeline"
          title={`Run the passes above on the function as it is ${shown?.within ? "before this pass" : "on show"}`}
          onClick={() => void store.choices.leaveTimeline()}
        >
          Run passes from here
        </button>
      )}
    </>
  );
}

interface StepButtonProps {
  /** The start has none. */
  outcome: Outcome | undefined;
  title: string;
  isCurrent: boolean;
  isNested?: boolean;
  onClick: () => void;
  children?: ComponentChildren;
}

function StepButton({
  outcome,
  title,
  isCurrent,
  isNested,
  onClick,
  children,
}: StepButtonProps): JSX.Element {
  const Icon = outcome ? ICONS[outcome] : Flag;
  return (
    <button
      class={`${outcome ?? ""} ${isNested ? "nested" : ""}`}
      aria-current={isCurrent && "step"}
      title={title}
      onClick={onClick}
    >
      <Icon size={14} />
      <span>
        <Prose text={title} />
      </span>
      {children}
    </button>
  );
}

/** A step whose pass we have shows that it may open, and once it has been checked, whether it does. */
function Badges({ store: { decisions, profiling }, step }: { store: Store; step: number }): JSX.Element {
  const [notes, verdict] = [decisions.notes.value, decisions.checks.value?.get(step)?.check.verdict];
  const Icon = verdict ? VERDICT_ICONS[verdict] : ChevronRight;
  return (
    <i class={`badges ${verdict ?? ""}`}>
      {profiling.findings.value.has(step) && (
        <TriangleAlert class="harm" size={13} role="img" aria-label="harms the profile" />
      )}
      {notes?.remarks.some((remark) => remark.own && remark.step === step) && <MessageSquareText size={13} />}
      {notes?.steps[step]?.isOurs && <Icon size={14} />}
    </i>
  );
}

function RemarkButton({ store, remarks }: { store: Store; remarks: [Remark, ...Remark[]] }): JSX.Element {
  const [{ step, pass, text }] = remarks;
  const show = (): void => {
    store.view.goTo(step);
    store.navigator.select(undefined);
    store.workbench.showTab("step");
  };
  return (
    <button class="idle remark" title={`${pass ?? "LLVM"}: ${text}`} onClick={show}>
      <MessageSquareText size={13} />
      <span>
        {pass && <b>{pass.replace(/Pass$/, "")}: </b>}
        {text}
      </span>
      {remarks.length > 1 && <small>+{figure(remarks.length - 1)}</small>}
    </button>
  );
}
