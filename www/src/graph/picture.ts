// A picture, read from the rows that `src/wasm/packed.rs` writes. What only a close look needs is read on demand.

import type {
  Account,
  Assumption,
  Evidence,
  LoopOutline,
  Mark,
  PackedFrame,
  PackedPicture,
  Rect,
  Role,
  Style,
  Topic,
} from "#core";

// In the order of the Rust enums.
const MARKS: Mark[] = ["added", "changed", "removed", "subject"];
const EVIDENCE: Evidence[] = ["measured", "derived", "guessed"];
const ROLES: Role[] = ["critical", "tree", "counter"];
const TOPICS: Topic[] = ["dominators", "loops", "memory", "copies", "stranded", "counters", "folds"];

const BLOCK = { numbers: 14, texts: 5 };
const EDGE = { numbers: 17, texts: 2 };

export type Point = [number, number];

export interface Picture {
  width: number;
  height: number;
  blocks: Block[];
  edges: Arrow[];
  loops: LoopOutline[];
}

export const BLANK: Picture = { width: 0, height: 0, blocks: [], edges: [], loops: [] };

export interface Scene {
  /** Absent before the first step. */
  before: Picture | undefined;
  after: Picture;
  focus: Rect[];
  style: Style;
  offersClassic: boolean;
}

export interface Frame {
  step: number;
  account: Account | undefined;
  scene: Scene;
  assumptions: Assumption[];
  milliseconds: number;
}

interface Tables {
  rows: Float64Array;
  points: Int32Array;
  texts: () => string[];
}

/** What blocks and edges have in common: bounds, heat, a count and a mark. */
class Part implements Rect {
  constructor(
    protected readonly tables: Tables,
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
  get heat(): number {
    return this.number(4);
  }
  get count(): number | undefined {
    return this.optional(5);
  }
  get mark(): Mark | undefined {
    return MARKS[this.optional(7) ?? MARKS.length];
  }

  /** Equal for parts with the same mark and role, that both ran or both never did. */
  get look(): number {
    return ((this.optional(7) ?? 7) * 8 + (this.optional(8) ?? 7)) * 2 + Number(this.count === 0);
  }

  protected number(column: number): number {
    return this.tables.rows[this.row + column] ?? NaN;
  }

  protected optional(column: number): number | undefined {
    const number = this.number(column);
    return Number.isNaN(number) ? undefined : number;
  }

  protected string(column: number): string {
    return this.tables.texts()[this.firstText + column] ?? "";
  }
}

export class Block extends Part {
  get frequency(): number {
    return this.number(6);
  }
  get evidence(): Evidence | undefined {
    return EVIDENCE[this.number(8)];
  }
  /** The same at every step. */
  get id(): number {
    return this.number(9);
  }
  /** An index into `blocks`, under the overlay of dominators. */
  get dominator(): number | undefined {
    return this.optional(10);
  }
  get reachable(): boolean {
    return this.number(11) === 1;
  }
  get fresh(): boolean {
    return this.number(12) === 1;
  }
  /** It stands for several blocks. */
  get folded(): boolean {
    return this.number(13) === 1;
  }
  override get look(): number {
    return 2 * super.look + Number(this.fresh);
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
    return this.text.split("\n").map((text, line) => ({
      text,
      mark: MARKS[marks?.get(line) ?? -1],
      topic: TOPICS[topics?.get(line) ?? -1],
    }));
  }
}

export class Arrow extends Part {
  get probability(): number {
    return this.number(6);
  }
  get role(): Role | undefined {
    return ROLES[this.optional(8) ?? ROLES.length];
  }
  /** Indices into `blocks`. */
  get from(): number {
    return this.number(9);
  }
  get to(): number {
    return this.number(10);
  }

  /** Each point's x and y. */
  get coordinates(): Int32Array {
    return this.tables.points.subarray(this.number(11), this.number(12));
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
    const x = this.optional(13);
    return x === undefined
      ? undefined
      : { x, y: this.number(14), width: this.number(15), height: this.number(16) };
  }

  get label(): string {
    return this.string(0);
  }
  /** The exact probability and the rule that gave it. */
  get why(): string {
    return this.string(1);
  }
}

function unpack(packed: PackedPicture): Picture {
  let texts: string[] | undefined;
  const tables: Tables = {
    rows: new Float64Array(packed.rows.buffer),
    points: new Int32Array(packed.points.buffer),
    texts: () => (texts ??= packed.texts.split("\0")),
  };
  const [blocks, edges]: [Block[], Arrow[]] = [[], []];
  for (let index = 0; index < packed.blocks; index++)
    blocks.push(new Block(tables, index * BLOCK.numbers, index * BLOCK.texts));
  for (let index = 0; index < packed.edges; index++) {
    edges.push(
      new Arrow(
        tables,
        packed.blocks * BLOCK.numbers + index * EDGE.numbers,
        packed.blocks * BLOCK.texts + index * EDGE.texts,
      ),
    );
  }
  return { width: packed.width, height: packed.height, loops: packed.loops, blocks, edges };
}

export function unpackFrame({ before, after, focus, style, offersClassic, ...rest }: PackedFrame): Frame {
  return {
    ...rest,
    scene: { before: before && unpack(before), after: unpack(after), focus, style, offersClassic },
  };
}

/** The first of the blocks that run most often. */
export function hottest({ blocks }: Picture): Block | undefined {
  return blocks.reduce<Block | undefined>(
    (best, block) => (best && best.frequency >= block.frequency ? best : block),
    undefined,
  );
}
