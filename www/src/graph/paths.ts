// SVG paths for edges and far-away blocks. All that look alike share one path, so that ten thousand
// of them are still a dozen elements.

import type { Rect } from "#core";
import { clamp } from "./geometry";
import { HEAT_LEVELS } from "./likeness";
import { BLOCK } from "./columns";
import type { Arrow, Block, Point } from "./parts";
import type { Picture } from "./picture";

const CORNER = 7;
const ARROW_LENGTH = 9;
const ARC_INSET = 12;

export interface Drawing {
  lines: string;
  heads: string;
}

export interface Batch extends Drawing {
  heat: number;
  /** Class names. */
  look: string;
  isMarked: boolean;
}

export function edgeLook({ mark, role, count }: Arrow): string {
  return `${mark ?? ""} ${role ?? ""} ${count === 0 ? "never" : ""}`;
}

export function blockLook({ mark, fresh, count }: Block): string {
  return `${mark ?? ""} ${fresh ? "fresh" : ""} ${count === 0 ? "never" : ""}`;
}

/** Cold before hot and marked last, so that what matters shows where edges share a line. */
export function batches<T extends Arrow | Block>(
  parts: T[],
  lookOf: (part: T) => string,
  draw: (part: T, batch: Batch) => void,
): Batch[] {
  const found = new Map<string, Batch>();
  for (const part of parts) {
    const [heat, look] = [Math.round(part.heat * HEAT_LEVELS) / HEAT_LEVELS, lookOf(part)];
    const batch = found.get(`${heat} ${look}`) ?? {
      heat,
      look,
      isMarked: Boolean(part.mark),
      lines: "",
      heads: "",
    };
    found.set(`${heat} ${look}`, batch);
    draw(part, batch);
  }
  const height = (batch: Batch): number => batch.heat + (batch.isMarked ? 2 : 0);
  return [...found.values()].sort((a, b) => height(a) - height(b));
}

export function edgeLines(edges: Arrow[], area: Rect): string {
  return [...new Set(edges.map(({ points }) => polyline(cutTo(area, points), CORNER)))].join("");
}

/** From a block to each that it immediately dominates: curves at the left corners, clear of the edges' ends. */
export function dominatorArcs({ blocks }: Picture, area: Rect): Drawing {
  const drawing = { lines: "", heads: "" };
  for (const child of blocks.having(BLOCK.number.dominator, (parent) => parent >= 0)) {
    const parent = blocks.at(child.dominator ?? 0);
    const from: Point = [parent.x + ARC_INSET, parent.y + parent.height];
    const to: Point = [child.x + ARC_INSET, child.y];
    if (!crosses(area, from[0], from[1], to[0], to[1])) continue;
    const bend = clamp((to[1] - from[1]) / 2, 20, 90);
    const bow = Math.min(70, Math.max(0, to[1] - from[1] - 120) / 2);
    const control: Point = [to[0] - bow, to[1] - bend];
    drawing.lines += `M${from.join(" ")}C${from[0] - bow} ${from[1] + bend} ${control.join(" ")} ${to.join(" ")}`;
    drawing.heads += withArrowhead([control, to], 4.5)[1];
  }
  return drawing;
}

export function edgeBatches(edges: Arrow[], area: Rect): Batch[] {
  return batches(edges, edgeLook, (edge, batch) => {
    const [shaft, head] = withArrowhead(edge.points, 4 + 1.5 * edge.heat);
    batch.lines += polyline(cutTo(area, shaft), CORNER);
    batch.heads += head;
  });
}

function crosses(area: Rect, x: number, y: number, toX: number, toY: number): boolean {
  return (
    Math.min(x, toX) <= area.x + area.width &&
    Math.max(x, toX) >= area.x &&
    Math.min(y, toY) <= area.y + area.height &&
    Math.max(y, toY) >= area.y
  );
}

/** Moves points onto the area's rim, which is out of view and changes no right-angled line inside. */
function cutTo({ x, y, width, height }: Rect, points: Point[]): Point[] {
  const cut = points.map(([px, py]): Point => [clamp(px, x, x + width), clamp(py, y, y + height)]);
  return cut.filter((point, index) => distance(point, cut[index - 1] ?? [NaN, NaN]) !== 0);
}

function distance([x, y]: Point, [toX, toY]: Point): number {
  return Math.hypot(toX - x, toY - y);
}

function towards(from: Point, to: Point, length: number): Point {
  const share = length / distance(from, to);
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

function withArrowhead(points: Point[], halfWidth: number): [Point[], string] {
  const tip = points.at(-1);
  const last = tip ? points.findLastIndex((point) => distance(point, tip) >= ARROW_LENGTH) : -1;
  const from = points[last];
  if (!tip || !from) return [points, ""];
  const [x, y] = towards(tip, from, ARROW_LENGTH);
  const [sideX, sideY] = [
    ((y - tip[1]) * halfWidth) / ARROW_LENGTH,
    ((tip[0] - x) * halfWidth) / ARROW_LENGTH,
  ];
  const head = `M${tip.join(" ")}L${x + sideX} ${y + sideY}L${x - sideX} ${y - sideY}z`;
  return [[...points.slice(0, last + 1), towards(tip, from, ARROW_LENGTH - 1)], head];
}

function polyline(points: Point[], corner: number): string {
  const parts = points.map((point, index) => {
    const [previous, next] = [points[index - 1], points[index + 1]];
    if (!previous || !next || !corner) return `${previous ? "L" : "M"}${point.join(" ")}`;
    const radius = Math.min(corner, distance(point, previous) / 2, distance(point, next) / 2);
    return `L${towards(point, previous, radius).join(" ")}Q${point.join(" ")} ${towards(point, next, radius).join(" ")}`;
  });
  return parts.join("");
}
