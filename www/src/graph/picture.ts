// A picture from the core. A step looks at a few of its parts, so no object is made for the others.

import type { Account, Assumption, Emission, PackedFrame, PackedPicture, Rect } from "#core";
import { union } from "./geometry";
import type { Likeness } from "./likeness";
import { BLOCK, EDGE, MARKS } from "./columns";
import { Arrow, Block, Loop, type Tables } from "./parts";

export interface Scene extends Omit<PackedFrame, "before" | "after" | keyof Frame> {
  /** Absent before the first step. */
  before: Picture | undefined;
  after: Picture;
  /** Of both pictures. */
  bounds: Rect;
  /** As it is after the step or, if it is gone by then, before. */
  block: (id: number | undefined) => Block | undefined;
}

export interface Frame {
  step: number;
  account: Account | undefined;
  /** Only of machine code. */
  emission: Emission | undefined;
  scene: Scene;
  assumptions: Assumption[];
  milliseconds: number;
}

interface Kind<T> {
  SIZE: { numbers: number; texts: number };
  new (tables: Tables, index: number, row: number, firstText: number): T;
}

/** A picture's parts of one kind. */
class Table<T> {
  /** `start` is where its numbers and its texts begin. */
  constructor(
    private readonly tables: Tables,
    private readonly kind: Kind<T>,
    readonly length: number,
    private readonly start = { numbers: 0, texts: 0 },
  ) {}

  get end(): typeof this.start {
    const [{ numbers, texts }, { start, length }] = [this.kind.SIZE, this];
    return { numbers: start.numbers + length * numbers, texts: start.texts + length * texts };
  }

  /** Like `where`, but quicker, for a test of one column. */
  having(column: number, test: (value: number) => boolean): T[] {
    const found: T[] = [];
    this.column(column).forEach((value, index) => test(value) && found.push(this.at(index)));
    return found;
  }

  column(column: number): Float64Array {
    const [{ rows }, stride, values] = [this.tables, this.kind.SIZE.numbers, new Float64Array(this.length)];
    for (let index = 0; index < values.length; index++)
      values[index] = rows[this.start.numbers + index * stride + column] ?? NaN;
    return values;
  }

  where(test: (part: T) => boolean): T[] {
    const found: T[] = [];
    for (let index = 0; index < this.length; index++) {
      const part = this.at(index);
      if (test(part)) found.push(part);
    }
    return found;
  }

  /** Those whose bounds overlap the area. Of those with one likeness, the first. */
  near({ x, y, width, height }: Rect, likeness?: Likeness): T[] {
    const seen = new Set<number | undefined>([undefined]);
    const [{ rows }, stride, found] = [this.tables, this.kind.SIZE.numbers, [] as T[]];
    for (let index = 0, row = this.start.numbers; index < this.length; index++, row += stride) {
      const top = rows[row + 1] ?? 0;
      if (top > y + height || top + (rows[row + 3] ?? 0) < y) continue;
      const left = rows[row] ?? 0;
      if (left > x + width || left + (rows[row + 2] ?? 0) < x) continue;
      if (!likeness || seen.size < seen.add(likeness(this.tables, row)).size) found.push(this.at(index));
    }
    return found;
  }

  at(index: number): T {
    const { tables, kind, start } = this;
    return new kind(
      tables,
      index,
      start.numbers + index * kind.SIZE.numbers,
      start.texts + index * kind.SIZE.texts,
    );
  }
}

export class Picture {
  readonly width: number;
  readonly height: number;
  readonly blocks: Table<Block>;
  readonly edges: Table<Arrow>;
  readonly loops: Table<Loop>;

  constructor({ width, height, blocks, edges, loops, rows, points, texts, ends }: PackedPicture) {
    const tables: Tables = {
      rows: new Float64Array(rows.buffer),
      points: new Int32Array(points.buffer),
      texts,
      ends: new Uint32Array(ends.buffer),
    };
    [this.width, this.height] = [width, height];
    this.blocks = new Table(tables, Block, blocks);
    this.edges = new Table(tables, Arrow, edges, this.blocks.end);
    this.loops = new Table(tables, Loop, loops, this.edges.end);
  }

  get bounds(): Rect {
    return { x: 0, y: 0, width: this.width, height: this.height };
  }

  block(id: number | undefined): Block | undefined {
    return this.blocks.having(BLOCK.number.id, (other) => other === id)[0];
  }

  /** The edges that have the block with this id at that end. */
  edgesOf(id: number | undefined, end: "from" | "to"): Arrow[] {
    const index = this.block(id)?.index;
    return this.edges.having(EDGE.number[end], (other) => other === index);
  }

  /** The first block that has an error, or else the first of those that look hottest. */
  firstSight(): Block {
    const faulty = this.blocks.column(BLOCK.number.mark).indexOf(MARKS.indexOf("faulty"));
    if (faulty >= 0) return this.blocks.at(faulty);
    const heats = this.blocks.column(BLOCK.number.heat);
    return this.blocks.at(heats.indexOf(heats.reduce((one, other) => Math.max(one, other))));
  }
}

const NONE = new Uint8Array();
export const BLANK = new Picture({
  width: 0,
  height: 0,
  blocks: 0,
  edges: 0,
  loops: 0,
  rows: NONE,
  points: NONE,
  texts: NONE,
  ends: NONE,
});

export function unpackFrame(frame: PackedFrame): Frame {
  const { step, account, emission, assumptions, milliseconds, ...packed } = frame;
  const [before, after] = [packed.before && new Picture(packed.before), new Picture(packed.after)];
  const scene: Scene = {
    ...packed,
    before,
    after,
    bounds: union(after.bounds, (before ?? after).bounds),
    block: (id) => after.block(id) ?? before?.block(id),
  };
  return { step, account, emission, scene, assumptions, milliseconds };
}
