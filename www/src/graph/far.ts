// A picture from afar. Everything is snapped to the screen's pixels, and what falls together is drawn once.

import type { Rect } from "#core";
import { clamp } from "./geometry";
import { mixed, onSamePixel, onSameWire } from "./likeness";
import { batches, blockLook, edgeLook, type Batch } from "./paths";
import type { Picture } from "./picture";

/** `pixel` is the size of one in the picture's units. */
export function farBlocks({ blocks }: Picture, area: Rect, pixel: number, pixelHeight = pixel): Batch[] {
  return batches(blocks.near(area, onSamePixel(pixel, pixelHeight)), blockLook, (block, batch) => {
    batch.lines += `M${block.x} ${block.y}h${block.width}v${block.height}h${-block.width}z`;
  });
}

export function farEdges({ edges }: Picture, area: Rect, pixel: number): Batch[] {
  const column = (x = 0): number => Math.round(clamp(x, area.x, area.x + area.width) / pixel);
  const row = (y = 0): number => Math.round(clamp(y, area.y, area.y + area.height) / pixel);
  const drawn = new Map<Batch, Set<number>>();
  const distinct = edges.near(area, onSameWire(area, pixel));
  return batches(distinct, edgeLook, ({ coordinates: all }, batch) => {
    const segments = drawn.get(batch) ?? new Set();
    drawn.set(batch, segments);
    for (let at = 0; at + 3 < all.length; at += 2) {
      const x = column(all[at]),
        y = row(all[at + 1]),
        toX = column(all[at + 2]),
        toY = row(all[at + 3]);
      const segment = mixed(mixed(0, x, y), toX, toY);
      if ((x === toX && y === toY) || segments.has(segment)) continue;
      segments.add(segment);
      batch.lines += `M${Math.round(x * pixel)} ${Math.round(y * pixel)}L${Math.round(toX * pixel)} ${Math.round(toY * pixel)}`;
    }
  });
}
