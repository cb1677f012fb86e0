// Which edges lie under the pointer. Edges share paths, so the browser cannot say.

import { clamp } from "./geometry";
import type { Point } from "./parts";
import type { Picture } from "./picture";

/** The positions of the nearest edges within `reach`: several, where they share a line. */
export function edgesAt({ edges }: Picture, point: Point, reach: number): number[] {
  const around = { x: point[0] - reach, y: point[1] - reach, width: 2 * reach, height: 2 * reach };
  const near = edges.near(around);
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
