// Which edges lie under the pointer. Edges share paths, so the browser cannot say.

import type { Arrow } from "#core";
import { clamp } from "./geometry";

type Point = [number, number];

/** The positions of the nearest edges within `reach`: several, where they share a line. */
export function edgesAt(edges: Arrow[], point: Point, reach: number): number[] {
  const distances = edges.map(({ points }) =>
    points.reduce(
      (least, from, index) => Math.min(least, distance(point, from, points[index + 1] ?? from)),
      Infinity,
    ),
  );
  const nearest = distances.reduce((least, next) => Math.min(least, next), reach);
  return distances.flatMap((next, position) => (next <= nearest ? [position] : []));
}

function distance([x, y]: Point, [fromX, fromY]: Point, [toX, toY]: Point): number {
  const [dx, dy] = [toX - fromX, toY - fromY];
  const along = clamp(((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.hypot(fromX + along * dx - x, fromY + along * dy - y);
}
