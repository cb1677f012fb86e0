import { useSignal } from "@preact/signals";
import { ArrowDown, ArrowUp, Copy } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Workbench } from "../state/workbench";
import { CopyButton } from "./CopyButton";
import { MOST_ROWS, Remainder } from "./inspector/tables";

export interface Column<Row> {
  title: string;
  /** What the column sorts by. Numbers sort downwards first. */
  key: (row: Row) => number | string;
  cell: (row: Row) => ComponentChildren;
  /** What is copied, if that is not the key. */
  text?: (row: Row) => string;
  /** Its cells are words, though it sorts by a number. */
  isWords?: boolean;
}

interface Props<Row> {
  workbench: Workbench;
  label: string;
  /** The first one's cell is the row's link. */
  columns: Column<Row>[];
  rows: Row[];
  /** The index of the column that sorts at first. */
  sortedBy: number;
  onPick: (row: Row) => void;
  /** Stands above the table. */
  legend?: string;
  /** Stands under the row that was picked last. */
  detail?: (row: Row) => ComponentChildren;
}

export function SortableTable<Row>(props: Props<Row>): JSX.Element {
  const { workbench, label, columns, rows, sortedBy, onPick, legend, detail } = props;
  const picked = useSignal<Row | undefined>(undefined);
  const order = useSignal({ column: sortedBy, isReversed: false });
  const { column, isReversed } = order.value;
  const isNumeric = (each?: Column<Row>): boolean =>
    rows.slice(0, 1).some((row) => typeof each?.key(row) === "number");
  const isDownward = isNumeric(columns[column]) !== isReversed;
  const keyed = rows.map((row) => ({ row, key: columns[column]?.key(row) ?? 0 }));
  keyed.sort(
    (one, other) => (Number(one.key > other.key) - Number(one.key < other.key)) * (isDownward ? -1 : 1),
  );
  const Arrow = isDownward ? ArrowDown : ArrowUp;
  const align = (each: Column<Row>): string => (isNumeric(each) && !each.isWords ? "" : "words");
  const pick = (row: Row): void => {
    picked.value = row;
    onPick(row);
  };
  return (
    <>
      <p class="table-legend">
        <span>{legend}</span>
        <CopyButton
          workbench={workbench}
          icon={Copy}
          label="Copy as text"
          text={() =>
            Promise.resolve(
              asText(
                columns,
                keyed.map(({ row }) => row),
              ),
            )
          }
        />
      </p>
      <table class="sortable" aria-label={label}>
        <thead>
          <tr>
            {columns.map((each, index) => (
              <th
                scope="col"
                class={align(each)}
                aria-sort={index !== column ? undefined : isDownward ? "descending" : "ascending"}
              >
                <button
                  onClick={() =>
                    (order.value = { column: index, isReversed: index === column && !isReversed })
                  }
                >
                  {each.title}
                  {index === column && <Arrow size={12} />}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {keyed.slice(0, MOST_ROWS).map(({ row }) => (
            <>
              <tr aria-current={row === picked.value} onClick={() => pick(row)}>
                {columns.map((each, index) =>
                  index === 0 ? (
                    <th scope="row">
                      <button>{each.cell(row)}</button>
                    </th>
                  ) : (
                    <td class={align(each)}>{each.cell(row)}</td>
                  ),
                )}
              </tr>
              {detail && row === picked.value && (
                <tr class="detail">
                  <td colSpan={columns.length}>{detail(row)}</td>
                </tr>
              )}
            </>
          ))}
        </tbody>
      </table>
      <Remainder total={rows.length} noun="more row" />
    </>
  );
}

/** With tabs between the cells, which a spreadsheet takes too. */
function asText<Row>(columns: Column<Row>[], rows: Row[]): string {
  const cells = rows.map((row) => columns.map((each) => String((each.text ?? each.key)(row))));
  return [columns.map(({ title }) => title), ...cells].map((line) => `${line.join("\t")}\n`).join("");
}
