// What the profile says about the whole module. A row leads to its place in the graph.

import { useSignal } from "@preact/signals";
import { Download } from "lucide-preact";
import type { JSX } from "preact";
import type {
  BlockRow,
  Fit,
  FunctionReport,
  FunctionRow,
  Guess,
  ModuleReport,
  NamedText,
  SiteRow,
} from "#core";
import { download } from "../../files";
import type { Shown } from "../../state/engine";
import type { Store } from "../../state/store";
import { figure, IconButton, percent, Segments } from "../controls";
import { SortableTable, type Column } from "../SortableTable";
import { useAnswer } from "../useAnswer";

const TOPICS = ["Functions", "Blocks", "Guesses", "Values", "Views"] as const;

const FITS: Record<Fit, string> = {
  matched: "matched",
  neverRan: "never ran",
  absent: "absent",
  otherFile: "other file",
  hashDiffers: "hash differs",
  countDiffers: "counters differ",
  noCounts: "no counts",
  skipped: "not counted",
};

/** Of a histogram's values. */
const MOST_BARS = 6;

interface Props {
  store: Store;
  shown: Shown;
  report: FunctionReport;
}

export function ProfileTables({ store, shown, report }: Props): JSX.Element {
  const topic = useSignal<(typeof TOPICS)[number]>("Functions");
  const module = useAnswer(store, (api) => api.moduleReport(), [shown.revision]);
  return (
    <section>
      <Segments
        label="Tables"
        options={TOPICS.map((each) => [each, each])}
        value={topic.value}
        onChange={(each) => (topic.value = each)}
      />
      {topic.value === "Views" ? (
        <Views views={report.views} />
      ) : (
        module && <Table key={topic.value} store={store} shown={shown} module={module} topic={topic.value} />
      )}
    </section>
  );
}

function count<Row>(title: string, of: (row: Row) => number | undefined): Column<Row> {
  const text = (row: Row): string => figure(of(row));
  return { title, key: (row) => of(row) ?? -1, cell: text, text };
}

function words<Row>(title: string, of: (row: Row) => string): Column<Row> {
  return { title, key: of, cell: of };
}

interface TableProps extends Omit<Props, "report"> {
  module: ModuleReport;
  topic: Exclude<(typeof TOPICS)[number], "Views">;
}

function Table({ store, shown, module, topic }: TableProps): JSX.Element {
  const nameOf = (row: { function: number }): string => shown.outline.functions[row.function]?.name ?? "";
  const onPick = (row: { function: number; block?: number; edge?: number }): void =>
    store.navigator.seek(nameOf(row), row.block, row.edge);
  const place = <Row extends { function: number }>(title: string, of: (row: Row) => string): Column<Row> => ({
    title,
    key: (row) => `${nameOf(row)} ${of(row)}`,
    cell: (row) => (
      <>
        {of(row)} <small title={nameOf(row)}>@{nameOf(row)}</small>
      </>
    ),
  });
  const shared = { workbench: store.workbench, label: topic, onPick };
  switch (topic) {
    case "Functions":
      return <SortableTable {...shared} rows={module.functions} columns={FUNCTION_COLUMNS} sortedBy={3} />;
    case "Blocks": {
      const columns = [
        place<BlockRow>("Block", (row) => row.name),
        words<BlockRow>("Evidence", (row) => row.evidence),
        count<BlockRow>("Count", (row) => row.count),
      ];
      if (module.blocks.length === 0) return <p class="note">No block has a count above zero.</p>;
      return <SortableTable {...shared} rows={module.blocks} columns={columns} sortedBy={2} />;
    }
    case "Guesses": {
      const columns = [place<Guess>("Edge", (row) => `${row.from} → ${row.to}`), ...GUESS_COLUMNS];
      if (module.guesses.length === 0) return <p class="note">No branch disagrees with LLVM's guess.</p>;
      return (
        <>
          <p class="note">
            Guess against truth. “Off by” is how many runs of the branch the guess sends the wrong way.
          </p>
          <SortableTable {...shared} rows={module.guesses} columns={columns} sortedBy={4} />
        </>
      );
    }
    case "Values": {
      const columns = [place<SiteRow>("Site", (row) => `${row.kind} in ${row.blockName}`), ...SITE_COLUMNS];
      if (module.sites.length === 0)
        return <p class="note">No indirect call ran, and no copy of a varying size.</p>;
      return <SortableTable {...shared} rows={module.sites} columns={columns} sortedBy={2} />;
    }
  }
}

const FUNCTION_COLUMNS: Column<FunctionRow>[] = [
  { title: "Function", key: (row) => row.name, cell: (row) => <span title={row.name}>@{row.name}</span> },
  words("Outcome", (row) =>
    row.isHot ? "hot" : row.fit === "matched" && row.isCold ? "cold" : FITS[row.fit],
  ),
  count("Calls", (row) => row.entryCount),
  count("Blocks run", (row) => row.totalCount),
];

const GUESS_COLUMNS: Column<Guess>[] = [
  words("Heuristic", (row) => row.heuristic),
  { title: "Guess", key: (row) => row.guessed, cell: (row) => percent(row.guessed) },
  { title: "Truth", key: (row) => row.measured, cell: (row) => percent(row.measured) },
  count("Off by", (row) => Math.round(row.misplaced)),
];

const SITE_COLUMNS: Column<SiteRow>[] = [
  { title: "Histogram", key: (row) => row.values[0]?.label ?? "", cell: (row) => <Histogram site={row} /> },
  count("Total", (row) => row.total),
];

function Histogram({ site: { values, total, instruction } }: { site: SiteRow }): JSX.Element {
  return (
    <div class="histogram" title={instruction}>
      {values.slice(0, MOST_BARS).map((value) => (
        <p style={{ "--share": percent(value.count / total) }}>
          <span title={value.label}>{value.label}</span> {figure(value.count)}
        </p>
      ))}
      {values.length > MOST_BARS && <small>and {values.length - MOST_BARS} more</small>}
    </div>
  );
}

function Views({ views }: { views: NamedText[] }): JSX.Element {
  if (views.length === 0) return <p class="note">LLVM has views only of a function that matched and ran.</p>;
  return (
    <>
      {views.map(({ flag, fileName, text }, index) => (
        <details class="view" open={index === 0}>
          <summary>
            <code>{flag}</code>
            <IconButton
              icon={Download}
              label={`Download ${fileName}`}
              onClick={() => download(fileName, text)}
            />
          </summary>
          <pre tabIndex={0}>{text}</pre>
        </details>
      ))}
    </>
  );
}
