// The sidebar's tab for what runs most often, across the module. A row leads to its place.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { HotReport, HotSpot } from "#core";
import type { HotTopic } from "../../state/profiling";
import type { Store } from "../../state/store";
import { capitalised } from "../../text";
import { Prose } from "../Code";
import { Segments } from "../controls";
import { SortableTable } from "../SortableTable";
import { COLUMNS, lineColumns, linePlace } from "./hotColumns";
import { Recipes } from "./Recipes";
import { SweepStatus } from "./SweepStatus";

const TOPICS: HotTopic[] = ["lines", "functions", "loops", "branches"];

const EMPTY: Record<HotTopic, string> = {
  lines: "This IR has no line tables. Compile it with -g, or with rustc's -Cdebuginfo=1.",
  functions: "There is no function to rank.",
  loops: "There is no loop.",
  branches: "There is no branch.",
};

export function HotPanel({ store }: { store: Store }): JSX.Element {
  const report = store.profiling.hot.result.value;
  return (
    <div class="inspector profile" tabIndex={0}>
      <section aria-label="Hot spots">
        <SweepStatus sweep={store.profiling.hot} work="Finding what is hot" />
        {report && <Tables store={store} report={report} />}
      </section>
    </div>
  );
}

function Tables({ store, report }: { store: Store; report: HotReport }): JSX.Element {
  const { profiling } = store;
  const topic = profiling.topic.value ?? (report.lines.length > 0 ? "lines" : "functions");
  const hasLibraries = report[topic].some(({ library }) => library);
  const rows = report[topic].filter(({ library }) => !library || !profiling.hidesLibraries.value);
  const isEstimated = report.functions.every(({ estimated }) => estimated);
  const files = store.lines.files.value;
  const columns = useMemo(() => (topic === "lines" ? lineColumns(files) : COLUMNS[topic]), [topic, files]);
  return (
    <>
      {isEstimated && <NoCounts store={store} />}
      <Segments
        label="Hot spots"
        options={TOPICS.map((each) => [each, capitalised(each)])}
        value={topic}
        onChange={(each) => profiling.chooseTopic(each)}
      />
      {report.warnings.map((warning) => (
        <p class="note">
          <Prose text={warning} />
        </p>
      ))}
      {hasLibraries && (
        <label class="filter">
          <input
            type="checkbox"
            checked={profiling.hidesLibraries.value}
            onChange={({ currentTarget }) => profiling.hideLibraries(currentTarget.checked)}
          />
          Only my own files
        </label>
      )}
      {report[topic].length === 0 ? (
        <p class="note">{EMPTY[topic]}</p>
      ) : (
        <SortableTable
          key={topic}
          workbench={store.workbench}
          label={`Hottest ${topic}`}
          rows={rows}
          columns={columns}
          sortedBy={columns.length - 1}
          onPick={(spot) =>
            store.navigator.showPlace(spot, topic === "lines" ? linePlace(files, spot) : undefined)
          }
          legend={legend(rows, isEstimated)}
        />
      )}
    </>
  );
}

function NoCounts({ store }: { store: Store }): JSX.Element {
  return (
    <details class="assumptions telling">
      <summary>Static estimates, for each call: there is no profile</summary>
      {store.document.program.value ? <p>Run the program to count its lines.</p> : <Recipes />}
    </details>
  );
}

function legend(rows: HotSpot[], isAllEstimated: boolean): string {
  const notes = [
    rows.some(({ guessed }) => guessed) && "≈ passes a branch without measured weights.",
    !isAllEstimated && rows.some(({ estimated }) => estimated) && "× is an estimate for each call.",
  ];
  return notes.filter(Boolean).join(" ");
}
