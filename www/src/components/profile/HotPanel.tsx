// The sidebar's tab for what runs most often, across the module. A row leads to its place.

import type { JSX } from "preact";
import type { HotReport, HotSpot } from "#core";
import type { HotTopic } from "../../state/profiling";
import type { Store } from "../../state/store";
import { capitalised } from "../../text";
import { Prose } from "../Code";
import { figure, percent, Segments } from "../controls";
import { SortableTable, type Column } from "../SortableTable";
import { runsKey, runsText, shortPlace, sourcePlace, stacked } from "./columns";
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
  const columns = COLUMNS[topic];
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
          onPick={(spot) => store.navigator.showPlace(spot)}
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

const nameOf = (spot: HotSpot): string => spot.demangled ?? `@${spot.function}`;
const whereOf = (spot: HotSpot): string => `${sourcePlace(spot)} ${nameOf(spot)}`.trim();
const shortWhereOf = (spot: HotSpot): string => `${shortPlace(spot)} ${nameOf(spot)}`;

function count(title: string): Column<HotSpot> {
  const text = (spot: HotSpot): string => `${spot.guessed ? "≈" : ""}${runsText(spot.count, spot.estimated)}`;
  return { title, key: (spot) => runsKey(spot.count, spot.estimated), cell: text, text };
}

function numbers(
  title: string,
  of: (spot: HotSpot) => number | null,
  word: (value: number, spot: HotSpot) => string,
): Column<HotSpot> {
  const text = (spot: HotSpot): string => {
    const value = of(spot);
    return value === null ? "" : word(value, spot);
  };
  return { title, key: (spot) => of(spot) ?? -1, cell: text, text };
}

const edgeOf = (spot: HotSpot): string => (spot.by === "branch" ? `%${spot.block} → %${spot.to}` : "");

const DISAGREEMENT: Column<HotSpot> = {
  title: "Wrong guess",
  // Sorting brings the busiest of them to the top.
  key: (spot) => (spot.by === "branch" && spot.disagrees ? spot.count : -1),
  isWords: true,
  text: (spot) => {
    const doubt = spot.by === "branch" && spot.disagrees;
    return doubt ? `${doubt.rule} gives %${doubt.to} ${percent(doubt.probability)}` : "";
  },
  cell: (spot) => {
    const doubt = spot.by === "branch" && spot.disagrees;
    return (
      doubt && (
        <em title={`It gives %${doubt.to} ${percent(doubt.probability)}`}>
          {doubt.rule.replace(/^__builtin_| heuristic$/, "")}
        </em>
      )
    );
  },
};

const COLUMNS: Record<HotTopic, Column<HotSpot>[]> = {
  lines: [stacked("Line", whereOf, (spot) => [shortPlace(spot), nameOf(spot)]), count("Count")],
  functions: [
    stacked(
      "Function",
      (spot) => `${nameOf(spot)} ${sourcePlace(spot)}`.trim(),
      (spot) => [nameOf(spot), shortPlace(spot)],
    ),
    numbers("Calls", (spot) => (spot.by === "function" ? spot.calls : null), figure),
    count("Instructions"),
  ],
  loops: [
    stacked(
      "Loop",
      (spot) => `%${spot.block} ${whereOf(spot)}`,
      (spot) => [`%${spot.block}`, shortWhereOf(spot)],
    ),
    numbers(
      "Entries",
      (spot) => (spot.by === "loop" ? spot.entries : null),
      (entries, spot) => runsText(entries, spot.estimated),
    ),
    numbers(
      "Trips each",
      (spot) => (spot.by === "loop" ? spot.trips : null),
      (trips) => figure(trips < 100 ? Number(trips.toFixed(1)) : Math.round(trips)),
    ),
    count("Count"),
  ],
  branches: [
    stacked(
      "Likeliest edge",
      (spot) => `${edgeOf(spot)} ${whereOf(spot)}`,
      (spot) => [edgeOf(spot), shortWhereOf(spot)],
    ),
    DISAGREEMENT,
    numbers("Bias", (spot) => (spot.by === "branch" ? spot.bias : null), percent),
    count("Count"),
  ],
};
