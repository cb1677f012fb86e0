// The sidebar's tab for where passes harmed the profile. A row leads to its step and its branch.

import type { JSX } from "preact";
import type { AuditReport, Finding, Numbers } from "#core";
import type { Store } from "../../state/store";
import { Prose } from "../Code";
import { counted, figure } from "../controls";
import { SortableTable, type Column } from "../SortableTable";
import { nameOf, runsKey, runsText, shortPlace, sourcePlace, stacked } from "./columns";
import { SweepStatus } from "./SweepStatus";

/** Of a switch's weights. */
const MOST_WEIGHTS = 3;

export function AuditPanel({ store }: { store: Store }): JSX.Element {
  const { profiling } = store;
  const report = profiling.audit.result.value;
  return (
    <div class="inspector profile" tabIndex={0}>
      <section aria-label="Audit">
        <h2>
          <span class="grow">Which pass harmed the profile?</span>
          <label class="tolerance" title="A count has shifted if it changes by more than this">
            Tolerance
            <input
              type="number"
              min={0}
              max={100}
              step="any"
              value={profiling.tolerance.value}
              onChange={({ currentTarget }) => profiling.setTolerance(currentTarget.valueAsNumber)}
            />
            %
          </label>
        </h2>
        <SweepStatus sweep={profiling.audit} work="Auditing every function" />
        {report && <Findings store={store} report={report} />}
      </section>
    </div>
  );
}

function Findings({
  store,
  report: { findings, gaps, hasProfile },
}: {
  store: Store;
  report: AuditReport;
}): JSX.Element {
  const isProgram = store.document.program.value !== undefined;
  const functions = new Set(findings.map((finding) => finding.function)).size;
  if (!store.profiling.hasPasses.value)
    return <p>No pass has run. Choose passes, open a pass dump, or drop two files to compare.</p>;
  if (!hasProfile && isProgram)
    return <p>There is no profile to harm. Run the program, and optimise it with the counts.</p>;
  return (
    <>
      {hasProfile && findings.length === 0 && (
        <p>No pass that can be seen here dropped, swapped, left out or shifted a weight.</p>
      )}
      {/* The page has chosen a program's flags, so advice on them is of no use. */}
      {gaps.map((gap) => (
        <p class="note">
          <Prose text={isProgram ? gap.replace(/ (Add|Name them in|Use) -[^]*/, "") : gap} />
        </p>
      ))}
      {findings.length > 0 && (
        <SortableTable
          workbench={store.workbench}
          label="Findings"
          rows={findings}
          columns={COLUMNS}
          sortedBy={COLUMNS.length - 1}
          onPick={(finding) => store.navigator.showPlace(finding)}
          detail={(finding) => <Prose text={finding.sentence} />}
          legend={`${counted(findings.length, "finding")} in ${counted(functions, "function")}.`}
        />
      )}
    </>
  );
}

function numbersText(finding: Finding, numbers: Numbers | null, most: number): string {
  if (numbers === null) return "none";
  if (typeof numbers === "number") return runsText(numbers, finding.estimated);
  return [...numbers.slice(0, most).map(figure), ...(numbers.length > most ? ["…"] : [])].join(":");
}

function changeText(finding: Finding, most: number): [string, string] {
  const absent = finding.kind === "missing" ? "new" : "?";
  return [
    finding.before === null ? absent : numbersText(finding, finding.before, most),
    `→ ${numbersText(finding, finding.after, most)}`,
  ];
}

const executions = ({ executions, estimated }: Finding): string => runsText(executions, estimated);

const COLUMNS: Column<Finding>[] = [
  stacked(
    "Place",
    (finding) => `${nameOf(finding)} %${finding.block} ${sourcePlace(finding)}`.trim(),
    (finding) => [`%${finding.block}`, `${shortPlace(finding)} ${nameOf(finding)}`],
  ),
  stacked(
    "Harm",
    ({ kind, pass, step }) => `${kind} by ${pass}, step ${step}`,
    ({ kind, pass }) => [<b class="harm">{kind}</b>, pass.replace(/Pass\b/g, "")],
  ),
  stacked(
    "Numbers",
    (finding) => changeText(finding, Infinity).join(" "),
    (finding) => changeText(finding, MOST_WEIGHTS),
  ),
  {
    title: "At stake",
    key: (it) => runsKey(it.executions, it.estimated),
    cell: executions,
    text: executions,
  },
];
