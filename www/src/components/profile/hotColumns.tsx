// The columns of each table of hot spots.

import type { HotSpot, SourceText } from "#core";
import type { LinePlace } from "../../state/lines";
import type { HotTopic } from "../../state/profiling";
import { figure, percent } from "../controls";
import type { Column } from "../SortableTable";
import { nameOf, runsKey, runsText, shortPlace, sourcePlace, stacked } from "./columns";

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
    return doubt && <em title={`It gives %${doubt.to} ${percent(doubt.probability)}`}>{doubt.rule}</em>;
  },
};

/** If the user has given its file. */
export function linePlace(files: SourceText[], { file, line }: HotSpot): LinePlace | undefined {
  const given = files.find(({ name }) => `/${file}`.endsWith(`/${name}`));
  return given && line !== null ? { file: given.name, line } : undefined;
}

export function lineColumns(files: SourceText[]): Column<HotSpot>[] {
  const texts = new Map(files.map(({ name, text }) => [name, text.split("\n")]));
  const below = (spot: HotSpot): string => {
    const place = linePlace(files, spot);
    return (place && texts.get(place.file)?.[place.line - 1]?.trim()) ?? nameOf(spot);
  };
  return [stacked("Line", whereOf, (spot) => [shortPlace(spot), below(spot)]), count("Count")];
}

export const COLUMNS: Record<Exclude<HotTopic, "lines">, Column<HotSpot>[]> = {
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
