import { test } from "@playwright/test";
import { graphs, graphviz, median, table, type Graph, type Line } from "./peers";

const MODULES = ["image-O2", "sprintf-O2-g", "exceptions-O2", "words-g"];
/** In blocks. Most functions are so small that they look alike in any layout, so the larger are also counted apart. */
const [FEWEST, MOST] = [[2, 10], 300];

type Segment = [number, number, number, number];

/** Edges that share a wire are one line to the eye. */
function segments(lines: Line[]): Segment[] {
  const all = lines.flatMap((line) => line.slice(1).map((to, index): Segment => [...line[index], ...to]));
  return [...new Map(all.map((segment) => [segment.join(), segment])).values()];
}

/** The places at which one line passes through another. */
function crossings(lines: Line[]): number {
  const [all, places] = [segments(lines), new Set<string>()];
  all.forEach(([x, y, toX, toY], index) => {
    for (let other = 0; other < index; other++) {
      const [u, v, toU, toV] = all[other];
      const turn = (toX - x) * (toV - v) - (toY - y) * (toU - u);
      const [own, others] = [
        ((u - x) * (toV - v) - (v - y) * (toU - u)) / turn,
        ((u - x) * (toY - y) - (v - y) * (toX - x)) / turn,
      ];
      if (own > 0 && own < 1 && others > 0 && others < 1)
        places.add(`${Math.round(x + own * (toX - x))} ${Math.round(y + own * (toY - y))}`);
    }
  });
  return places.size;
}

function length(lines: Line[]): number {
  return lines
    .flatMap((line) =>
      line.slice(1).map(([x, y], index) => Math.hypot(x - line[index][0], y - line[index][1])),
    )
    .reduce((sum, next) => sum + next, 0);
}

/** The mean distance that the blocks which a step leaves alone move. */
function movement(before: Graph, after: Graph): number[] {
  const untouched = after.blocks
    .filter(({ mark }) => !mark)
    .flatMap((block) =>
      before.blocks
        .filter(({ name }) => name === block.name)
        .map((old) => Math.hypot(old.x - block.x, old.y - block.y)),
    );
  return after.blocks.length > before.blocks.length && untouched.length > 0
    ? [untouched.reduce((sum, next) => sum + next) / untouched.length]
    : [];
}

test("clarity", async () => {
  const [measured, moves] = [[], []] as [
    { name: string; blocks: number; ours: number[]; theirs: number[] }[],
    number[],
  ];
  for (const module of MODULES) {
    const stepped = graphs(module, "--passes=break-crit-edges", "--step=1");
    for (const [index, graph] of graphs(module).entries()) {
      if (graph.blocks.length < FEWEST[0] || graph.blocks.length > MOST) continue;
      const [lines, peer] = [graph.edges.map(({ points }) => points), await graphviz(graph)];
      measured.push({
        name: `${module} ${graph.function.slice(0, 60)}`,
        blocks: graph.blocks.length,
        ours: [crossings(lines), length(lines), graph.width * graph.height],
        theirs: [crossings(peer.lines), length(peer.lines), peer.area],
      });
      moves.push(...movement(graph, stepped[index]));
    }
  }
  for (const fewest of FEWEST) {
    const some = measured.filter(({ blocks }) => blocks >= fewest);
    const total = (side: "ours" | "theirs", column: number): number =>
      some.reduce((sum, row) => sum + row[side][column], 0);
    const row = (what: string, column: number): (string | number)[] => [
      what,
      median(some.map(({ ours }) => ours[column])),
      median(some.map(({ theirs }) => theirs[column])),
      total("ours", column) / total("theirs", column),
    ];
    table(
      [
        `${some.length} functions of ${fewest} to ${MOST} blocks`,
        "our median",
        "Graphviz's",
        "our total over Graphviz's",
      ],
      ["crossings", "edge length, px", "area, px²"].map(row),
    );
  }
  console.log(
    `\nIn a step, untouched blocks move by ${Math.round(median(moves))} px on average, at the median of ${moves.length} functions.`,
  );
  const worst = measured.toSorted((a, b) => b.ours[0] - b.theirs[0] - (a.ours[0] - a.theirs[0])).slice(0, 10);
  table(
    ["the ten worst", "blocks", "our crossings", "Graphviz's"],
    worst.map(({ name, blocks, ours, theirs }) => [name, blocks, ours[0], theirs[0]]),
  );
});
