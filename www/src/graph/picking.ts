// What lies under the pointer. Edges, and blocks from afar, share paths, so the browser cannot say.

import type { Rect } from "#core";
import { clamp } from "./geometry";
import type { Block, Point } from "./parts";
import type { Picture } from "./picture";

function around([x, y]: Point, reach: number): Rect {
  return { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach };
}

/** The nearest within `reach`. */
export function blockAt({ blocks }: Picture, point: Point, reach: number): Block | undefined {
  const [x, y] = point;
  const gap = (block: Rect): number =>
    Math.hypot(x - clamp(x, block.x, block.x + block.width), y - clamp(y, block.y, block.y + block.height));
  return blocks.near(around(point, reach)).toSorted((a, b) => gap(a) - gap(b))[0];
}

/** The positions of the nearest edges within `reach`: several, where they share a line. */
export function edgesAt({ edges }: Picture, point: Point, reach: number): number[] {
  const near = edges.near(around(point, reach));
  const distances = near.map((edge) => distance(point, edge.coordinates));
  const nearest = distances.reduce((least, next) => Math.min(least, next), reach);
  return near.filter((_, at) => distances[at] === nearest).map(({ index }) => index);
}

function distance([x, y]: Point, line: Int32Array): number {
  let least = Infinity;
  for (let at = 0; at + 3 < line.length; at += 2) {
    const fromX = line[at] ?? 0,
      fromY = line[at + 1] ?? 0;
    const dx = (line[at + 2] ?? 0) - fromX,
      dy = (line[at + 3] ?? 0) - fromY;
    const along = clamp(((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy || 1), 0, 1);
    least = Math.min(least, (fromX + along * dx - x) ** 2 + (fromY + along * dy - y) ** 2);
  }
  return Math.sqrt(least);
}
