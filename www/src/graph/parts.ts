// Blocks, edges and loops, as views of the rows that `src/wasm/packed.rs` writes. Nothing is read until it is needed.

import type { Evidence, FoldKind, Mark, Rect, Role, Topic } from "#core";
import type { EdgeId } from "../state/selection";

// In the order of the Rust enums.
const MARKS: Mark[] = ["added", "changed", "removed", "subject"];
const EVIDENCE: Evidence[] = ["measured", "derived", "guessed"];
const ROLES: Role[] = ["critical", "tree", "counter", "likeliest"];
const FOLDS: FoldKind[] = ["loop", "coldPath", "coldEnds", "stub"];
const TOPICS: Topic[] = ["dominators", "loops", "memory", "copies", "stranded", "counters", "folds"];

export type Point = [number, number];

export interface Tables {
  rows: Float64Array;
  points: Int32Array;
  texts: Uint8Array;
  ends: Uint32Array;
}

/** Where a row has what is read outside this file too. `kind` is a block's evidence or an edge's role. */
export const COLUMN = {
  heat: 4,
  count: 5,
  frequency: 6,
  mark: 7,
  kind: 8,
  id: 9,
  from: 9,
  dominator: 10,
  to: 10,
  points: 11,
  label: 13,
  source: 17,
};

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Every row starts with its bounds. */
class Row implements Rect {
  constructor(
    protected readonly tables: Tables,
    /** Among those of its kind. */
    readonly index: number,
    private readonly row: number,
    private readonly firstText: number,
  ) {}

  get x(): number {
    return this.number(0);
  }
  get y(): number {
    return this.number(1);
  }
  get width(): number {
    return this.number(2);
  }
  get height(): number {
    return this.number(3);
  }

  protected number(column: number): number {
    return this.tables.rows[this.row + column] ?? NaN;
  }

  protected optional(column: number): number | undefined {
    const number = this.number(column);
    return Number.isNaN(number) ? undefined : number;
  }

  protected string(column: number): string {
    const [{ texts, ends }, at] = [this.tables, this.firstText + column];
    return decoder.decode(texts.subarray(ends[at - 1] ?? 0, ends[at]));
  }
}

export class Loop extends Row {
  static readonly SIZE = { numbers: 6, texts: 1 };

  get depth(): number {
    return this.number(4);
  }
  get irreducible(): boolean {
    return this.number(5) === 1;
  }
  get caption(): string {
    return this.string(0);
  }
}

/** What blocks and edges have in common: heat, a count and a mark. */
class Part extends Row {
  get heat(): number {
    return this.number(COLUMN.heat);
  }
  get count(): number | undefined {
    return this.optional(COLUMN.count);
  }
  get mark(): Mark | undefined {
    return MARKS[this.optional(COLUMN.mark) ?? MARKS.length];
  }
}

export class Block extends Part {
  static readonly SIZE = { numbers: 15, texts: 6 };

  get frequency(): number {
    return this.number(COLUMN.frequency);
  }
  get evidence(): Evidence | undefined {
    return EVIDENCE[this.number(COLUMN.kind)];
  }
  /** The same at every step. */
  get id(): number {
    return this.number(COLUMN.id);
  }
  /** An index into `blocks`, under the overlay of dominators. */
  get dominator(): number | undefined {
    return this.optional(COLUMN.dominator);
  }
  get reachable(): boolean {
    return this.number(11) === 1;
  }
  get fresh(): boolean {
    return this.number(12) === 1;
  }
  /** It has more code than it shows. */
  get isAbridged(): boolean {
    return this.number(13) === 1;
  }
  /** Present if it stands for other blocks. */
  get fold(): FoldKind | undefined {
    return FOLDS[this.optional(14) ?? FOLDS.length];
  }
  /** It has the id and the name of the block at which it is entered. */
  get isFoldWithName(): boolean {
    return this.fold === "loop" || this.fold === "coldPath";
  }
  /** The ids of a fold's blocks that are next to those on show. */
  get gates(): number[] {
    return this.string(5).split(" ").filter(Boolean).map(Number);
  }
  get name(): string {
    return this.string(0);
  }
  get title(): string {
    return this.string(1);
  }
  get caption(): string {
    return this.string(2);
  }
  get text(): string {
    return this.string(3);
  }
  /** Equal for blocks whose lines have the same marks and topics. */
  get styles(): string {
    return this.string(4);
  }

  get lines(): { text: string; mark: Mark | undefined; topic: Topic | undefined }[] {
    const [marks, topics] = this.styles
      .split(";")
      .map(
        (list) =>
          new Map([...list.matchAll(/(\d+) (\d+)/g)].map(([, line, code]) => [Number(line), Number(code)])),
      );
    return (this.text ? this.text.split("\n") : []).map((text, line) => ({
      text,
      mark: MARKS[marks?.get(line) ?? -1],
      topic: TOPICS[topics?.get(line) ?? -1],
    }));
  }
}

export class Arrow extends Part {
  static readonly SIZE = { numbers: 20, texts: 2 };

  get probability(): number {
    return this.number(6);
  }
  get role(): Role | undefined {
    return ROLES[this.optional(COLUMN.kind) ?? ROLES.length];
  }
  /** Indices into `blocks`. */
  get from(): number {
    return this.number(COLUMN.from);
  }
  get to(): number {
    return this.number(COLUMN.to);
  }

  /** The function's edge that it draws, or the busiest of them. Its ends may be inside folds. */
  get edge(): EdgeId {
    const [from = 0, index = 0, to = 0] = [0, 1, 2].map((at) => this.number(COLUMN.source + at));
    return { from, index, to };
  }

  /** Each point's x and y. */
  get coordinates(): Int32Array {
    return this.tables.points.subarray(this.number(COLUMN.points), this.number(COLUMN.points + 1));
  }

  get points(): Point[] {
    const all = this.coordinates;
    return Array.from({ length: all.length / 2 }, (_, index) => [
      all[2 * index] ?? 0,
      all[2 * index + 1] ?? 0,
    ]);
  }

  /** Absent on a block's only edge. */
  get labelBounds(): Rect | undefined {
    const [x = NaN, y = 0, width = 0, height = 0] = [0, 1, 2, 3].map((at) => this.number(COLUMN.label + at));
    return Number.isNaN(x) ? undefined : { x, y, width, height };
  }

  get label(): string {
    return this.string(0);
  }
  /** The exact probability and the rule that gave it. */
  get why(): string {
    return this.string(1);
  }
}
