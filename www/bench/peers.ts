// Our graphs in the forms that Graphviz and iongraph take.

import { execFileSync } from "node:child_process";
import { instance } from "@viz-js/viz";
import type { Graph as Drawn } from "../src/package";

export type Graph = Drawn & { blocks: { text: string; id: number; mark: string | null }[] };
export type Line = [number, number][];

const POINTS_PER_INCH = 72;
const CURVE_SAMPLES = 6;

export function input(name: string): string {
  return `${process.env.INPUTS}/${name}.ll`;
}

export function graphs(name: string, ...flags: string[]): Graph[] {
  const output = execFileSync(process.env.CFGSCOPE ?? "", ["graph", input(name), "--format=json", ...flags], {
    maxBuffer: 1 << 30,
  });
  return String(output)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Graph);
}

/** With the same boxes, and without the edges' labels, which would slow it down severalfold. */
export async function graphviz({
  blocks,
  edges,
}: Graph): Promise<{ milliseconds: number; lines: Line[]; area: number }> {
  const nodes = blocks.map(
    ({ width, height }, index) =>
      `${index} [width=${width / POINTS_PER_INCH} height=${height / POINTS_PER_INCH}]`,
  );
  const arrows = edges.map(({ from, to }) => `${from} -> ${to}`);
  const dot = `digraph { node [shape=box fixedsize=true label=""] ${[...nodes, ...arrows].join("\n")} }`;
  const viz = await instance();
  const started = performance.now();
  const text = viz.renderString(dot, { format: "json0" });
  const milliseconds = performance.now() - started;
  const drawn = JSON.parse(text) as { bb: string; edges?: { pos?: string }[] };
  const [, , width = 0, height = 0] = drawn.bb.split(",").map(Number);
  return {
    milliseconds,
    lines: (drawn.edges ?? []).map(({ pos = "" }) => flatten(pos)),
    area: width * height,
  };
}

function flatten(spline: string): Line {
  const controls = spline
    .split(" ")
    .filter((point) => !/^[es],/.test(point))
    .map((point) => point.split(",").map(Number));
  const line: Line = [];
  for (let first = 0; first + 3 < controls.length; first += 3) {
    for (let sample = first === 0 ? 0 : 1; sample <= CURVE_SAMPLES; sample++) {
      const [t, u] = [sample / CURVE_SAMPLES, 1 - sample / CURVE_SAMPLES];
      const along = (axis: number): number =>
        [u ** 3, 3 * u * u * t, 3 * u * t * t, t ** 3].reduce(
          (sum, weight, index) => sum + weight * (controls[first + index]?.[axis] ?? 0),
          0,
        );
      line.push([along(0), along(1)]);
    }
  }
  return line;
}

/** For a graph without loops: iongraph needs a loop's latch to be a block of its own, as our shapes' are not. */
export function ionPass({ blocks, edges }: Graph): unknown {
  let next = 0;
  const instruction = (opcode: string): object => ({
    ptr: ++next,
    id: next,
    opcode,
    attributes: [],
    inputs: [],
    uses: [],
    memInputs: [],
    type: "None",
  });
  const mir = blocks.map(({ text }, id) => ({
    ptr: id + 1,
    id,
    loopDepth: 0,
    attributes: [],
    predecessors: [] as number[],
    successors: [] as number[],
    instructions: text.split("\n").map(instruction),
  }));
  for (const { from, to } of edges) {
    mir[from]?.successors.push(to);
    mir[to]?.predecessors.push(from);
  }
  return { name: "pass", mir: { blocks: mir }, lir: { blocks: [] } };
}

export function median(numbers: number[]): number {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? NaN;
}

export function table(heading: string[], rows: (string | number)[][]): void {
  const row = (cells: (string | number)[]): string =>
    `| ${cells.map((cell) => (typeof cell === "number" ? cell.toLocaleString("en", { maximumSignificantDigits: 3 }) : cell)).join(" | ")} |`;
  console.log(["", row(heading), row(heading.map(() => "---")), ...rows.map(row)].join("\n"));
}
