import { useSignal } from "@preact/signals";
import { ArrowDown, ArrowUp } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { MOST_ROWS, Remainder } from "./inspector/tables";

export interface Column<Row> {
  title: string;
  /** What the column sorts by. Numbers sort downwards first. */
  key: (row: Row) => number | string;
  cell: (row: Row) => ComponentChildren;
}

interface Props<Row> {
  label: string;
  /** The first one's cell is the row's link. */
  columns: Column<Row>[];
  rows: Row[];
  /** The index of the column that sorts at first. */
  sortedBy: number;
  onPick: (row: Row) => void;
}

export function SortableTable<Row>({ label, columns, rows, sortedBy, onPick }: Props<Row>): JSX.Element {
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
  return (
    <>
      <table class="sortable" aria-label={label}>
        <thead>
          <tr>
            {columns.map((each, index) => (
              <th
                scope="col"
                class={isNumeric(each) ? "" : "words"}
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
            <tr onClick={() => onPick(row)}>
              {columns.map((each, index) =>
                index === 0 ? (
                  <th scope="row">
                    <button>{each.cell(row)}</button>
                  </th>
                ) : (
                  <td class={isNumeric(each) ? "" : "words"}>{each.cell(row)}</td>
                ),
              )}
            </tr>
          ))}
        </tbody>
      </table>
      <Remainder total={rows.length} noun="more row" />
    </>
  );
}
