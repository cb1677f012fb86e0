// Blocks, edges and loops, as views of the rows that `src/wasm/packed` writes. Nothing is read until it is needed.

import type { Evidence, FoldKind, Mark, Rect, Role, Topic } from "#core";
import type { EdgeId } from "../state/selection";
import { BLOCK, BOUNDS, EDGE, EVIDENCE, FOLDS, LOOP, MARKS, ROLES, TOPICS } from "./columns";

export type Point = [number, number];

export interface Tables {
  rows: Float64Array;
  points: Int32Array;
  texts: Uint8Array;
  ends: Uint32Array;
}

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
    return this.number(BOUNDS.x);
  }
  get y(): number {
    return this.number(BOUNDS.y);
  }
  get width(): number {
    return this.number(BOUNDS.width);
  }
  get height(): number {
    return this.number(BOUNDS.height);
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
  static readonly SIZE = LOOP.size;

  get depth(): number {
    return this.number(LOOP.number.depth);
  }
  get irreducible(): boolean {
    return this.number(LOOP.number.irreducible) === 1;
  }
  get caption(): string {
    return this.string(LOOP.text.caption);
  }
}

export class Block extends Row {
  static readonly SIZE = BLOCK.size;

  get heat(): number {
    return this.number(BLOCK.number.heat);
  }
  get count(): number | undefined {
    return this.optional(BLOCK.number.count);
  }
  get mark(): Mark | undefined {
    return MARKS[this.optional(BLOCK.number.mark) ?? MARKS.length];
  }
  get frequency(): number {
    return this.number(BLOCK.number.frequency);
  }
  get evidence(): Evidence | undefined {
    return EVIDENCE[this.number(BLOCK.number.evidence)];
  }
  /** The same at every step. */
  get id(): number {
    return this.number(BLOCK.number.id);
  }
  /** An index into `blocks`, under the overlay of dominators. */
  get dominator(): number | undefined {
    return this.optional(BLOCK.number.dominator);
  }
  get reachable(): boolean {
    return this.number(BLOCK.number.reachable) === 1;
  }
  get fresh(): boolean {
    return this.number(BLOCK.number.fresh) === 1;
  }
  /** It has more code than it shows. */
  get isAbridged(): boolean {
    return this.number(BLOCK.number.isAbridged) === 1;
  }
  /** Present if it stands for other blocks. */
  get fold(): FoldKind | undefined {
    return FOLDS[this.optional(BLOCK.number.fold) ?? FOLDS.length];
  }
  /** It has the id and the name of the block at which it is entered. */
  get isFoldWithName(): boolean {
    return this.fold === "loop" || this.fold === "coldPath";
  }
  /** The ids of a fold's blocks that are next to those on show. */
  get gates(): number[] {
    return this.string(BLOCK.text.gates).split(" ").filter(Boolean).map(Number);
  }
  get name(): string {
    return this.string(BLOCK.text.name);
  }
  get title(): string {
    return this.string(BLOCK.text.title);
  }
  get caption(): string {
    return this.string(BLOCK.text.caption);
  }
  get text(): string {
    return this.string(BLOCK.text.text);
  }
  /** Equal for blocks whose lines have the same marks, topics and items. */
  get styles(): string {
    return `${this.string(BLOCK.text.styles)};${this.string(BLOCK.text.items)}`;
  }

  get lines(): {
    text: string;
    mark: Mark | undefined;
    topic: Topic | undefined;
    item: number | undefined;
  }[] {
    const [marks, topics, items] = this.styles
      .split(";")
      .map(
        (list) =>
          new Map([...list.matchAll(/(\d+) (\d+)/g)].map(([, line, code]) => [Number(line), Number(code)])),
      );
    return (this.text ? this.text.split("\n") : []).map((text, line) => ({
      text,
      mark: MARKS[marks?.get(line) ?? -1],
      topic: TOPICS[topics?.get(line) ?? -1],
      item: items?.get(line),
    }));
  }
}

export class Arrow extends Row {
  static readonly SIZE = EDGE.size;

  get heat(): number {
    return this.number(EDGE.number.heat);
  }
  get count(): number | undefined {
    return this.optional(EDGE.number.count);
  }
  get mark(): Mark | undefined {
    return MARKS[this.optional(EDGE.number.mark) ?? MARKS.length];
  }
  get probability(): number {
    return this.number(EDGE.number.probability);
  }
  get role(): Role | undefined {
    return ROLES[this.optional(EDGE.number.role) ?? ROLES.length];
  }
  /** Indices into `blocks`. */
  get from(): number {
    return this.number(EDGE.number.from);
  }
  get to(): number {
    return this.number(EDGE.number.to);
  }

  /** The function's edge that it draws, or the busiest of them. Its ends may be inside folds. */
  get edge(): EdgeId {
    const { sourceFrom, sourceIndex, sourceTo } = EDGE.number;
    return { from: this.number(sourceFrom), index: this.number(sourceIndex), to: this.number(sourceTo) };
  }

  /** Each point's x and y. */
  get coordinates(): Int32Array {
    return this.tables.points.subarray(
      this.number(EDGE.number.firstCoordinate),
      this.number(EDGE.number.endCoordinate),
    );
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
    const { labelX, labelY, labelWidth, labelHeight } = EDGE.number;
    const x = this.optional(labelX);
    if (x === undefined) return undefined;
    return { x, y: this.number(labelY), width: this.number(labelWidth), height: this.number(labelHeight) };
  }

  get label(): string {
    return this.string(EDGE.text.label);
  }
  /** The exact probability and the rule that gave it. */
  get why(): string {
    return this.string(EDGE.text.why);
  }
}
