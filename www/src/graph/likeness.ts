// Fingerprints that are equal for parts which would be drawn alike, so that one can stand for thousands.
// They read the rows themselves, because they run on every part of a picture in each frame.

import type { Rect } from "#core";
import { BLOCK, BOUNDS, EDGE } from "./columns";
import type { Tables } from "./parts";

export const HEAT_LEVELS = 8;
/** In pixels. From afar, a shorter edge is lost among the blocks at its ends. */
const SHORTEST_EDGE = 4;

/** Of the part whose numbers start at `row`. Nothing if it would not show. */
export type Likeness = (tables: Tables, row: number) => number | undefined;

export function mixed(fingerprint: number, x: number, y: number): number {
  return (Math.imul(Math.imul(fingerprint ^ x, 0x9e3779b1) ^ y, 0x85ebca6b) >>> 2) ^ (fingerprint >>> 15);
}

type Colouring = Record<"mark" | "kind" | "heat" | "count", number>;
const OF_BLOCK: Colouring = { ...BLOCK.number, kind: BLOCK.number.evidence };
const OF_EDGE: Colouring = { ...EDGE.number, kind: EDGE.number.role };

function colours(rows: Float64Array, row: number, column: Colouring): number {
  // NaN, which stands for nothing, becomes 0.
  const mark = ((rows[row + column.mark] ?? 0) + 1) | 0;
  const kind = ((rows[row + column.kind] ?? 0) + 1) | 0;
  const heat = Math.round((rows[row + column.heat] ?? 0) * HEAT_LEVELS);
  return mixed(rows[row + column.count] === 0 ? 1 : 2, mark * 16 + kind, heat);
}

/** Blocks from afar: the same colours, and a corner on the same pixel, whose size is in the picture's units. */
export function onSamePixel(width: number, height: number): Likeness {
  return ({ rows }, row) =>
    mixed(
      colours(rows, row, OF_BLOCK),
      (rows[row + BOUNDS.x] ?? 0) / width,
      (rows[row + BOUNDS.y] ?? 0) / height,
    );
}

/**
 * Edges with the same colours that run on one wire within `area`, and have no label there. From afar, where a
 * `pixel` is many units, no label shows, and neither does a stretch within one pixel.
 */
export function onSameWire(area: Rect, pixel?: number): Likeness {
  const scale = 1 / (pixel ?? 1);
  const [left, top] = [area.x | 0, area.y | 0];
  const [right, bottom] = [(area.x + area.width) | 0, (area.y + area.height) | 0];
  const across = (x: number): number => ((x < left ? left : x > right ? right : x) * scale) | 0;
  const down = (y: number): number => ((y < top ? top : y > bottom ? bottom : y) * scale) | 0;
  return ({ rows, points }, row) => {
    if (pixel && (rows[row + BOUNDS.width] ?? 0) + (rows[row + BOUNDS.height] ?? 0) < SHORTEST_EDGE * pixel)
      return undefined;
    const labelX = rows[row + EDGE.number.labelX] ?? NaN;
    const labelY = rows[row + EDGE.number.labelY] ?? NaN;
    if (!pixel && labelY <= bottom && labelY + (rows[row + EDGE.number.labelHeight] ?? 0) >= top)
      if (labelX <= right && labelX + (rows[row + EDGE.number.labelWidth] ?? 0) >= left) return -row;
    let fingerprint: number | undefined;
    const end = (rows[row + EDGE.number.endCoordinate] ?? 0) | 0;
    for (let at = (rows[row + EDGE.number.firstCoordinate] ?? 0) | 0; at + 3 < end; at += 2) {
      const x = points[at] ?? 0;
      const y = points[at + 1] ?? 0;
      const toX = points[at + 2] ?? 0;
      const toY = points[at + 3] ?? 0;
      if ((y < top && toY < top) || (y > bottom && toY > bottom)) continue;
      if ((x < left && toX < left) || (x > right && toX > right)) continue;
      if (across(x) === across(toX) && down(y) === down(toY)) continue;
      fingerprint = mixed(
        mixed(fingerprint ?? colours(rows, row, OF_EDGE), across(x), down(y)),
        across(toX),
        down(toY),
      );
    }
    return fingerprint;
  };
}
