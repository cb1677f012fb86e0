// The block or edge that the user has selected. Blocks go by their ids, which hold from step to step.

import type { Frame, Picture } from "../graph/picture";

export interface EdgeId {
  from: number;
  index: number;
  to: number;
}

export type Selection = { edge: EdgeId } | { block: number; predecessors: number[] };

export function blockSelection(block: number): Selection {
  return { block, predecessors: [] };
}

/** A block's edges stand together in a picture, in their order. */
export function edgeAt({ blocks, edges }: Picture, position: number): EdgeId | undefined {
  const edge = edges[position];
  const [from, to] = edge ? [blocks[edge.from], blocks[edge.to]] : [];
  const first = edges.findIndex((other) => other.from === edge?.from);
  return from && to && { from: from.id, index: position - first, to: to.id };
}

/** -1 if the picture has no such edge. */
export function positionOf({ blocks, edges }: Picture, { from, index }: Omit<EdgeId, "to">): number {
  const first = edges.findIndex((edge) => blocks[edge.from]?.id === from);
  return first >= 0 && edges[first + index]?.from === edges[first]?.from ? first + index : -1;
}

/** The positions of the edges that are selected, or that come from ticked predecessors. */
export function selectedEdges(picture: Picture, selection: Selection | undefined): number[] {
  if (!selection) return [];
  if ("edge" in selection) {
    const position = positionOf(picture, selection.edge);
    return edgeAt(picture, position)?.to === selection.edge.to ? [position] : [];
  }
  const id = (index: number): number => picture.blocks[index]?.id ?? -1;
  const ticked = new Set(selection.predecessors);
  return picture.edges.flatMap(({ from, to }, position) =>
    id(to) === selection.block && ticked.has(id(from)) ? [position] : [],
  );
}

/** The function after the step, unless that is not on show or lacks what is selected. */
export function sideOf({ scene }: Frame, selection: Selection, showsAfter: boolean): "before" | "after" {
  const isThere =
    "edge" in selection
      ? selectedEdges(scene.after, selection).length > 0
      : scene.after.blocks.some(({ id }) => id === selection.block);
  return !scene.before || (showsAfter && isThere) ? "after" : "before";
}

export function toggled(ids: number[], id: number): number[] {
  return ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];
}

/** A Shift+click gathers edges into one block, so that their sources can be split off together. */
export function gathered(selection: Selection | undefined, { from, to }: EdgeId): Selection {
  const current =
    selection && "edge" in selection
      ? { block: selection.edge.to, predecessors: [selection.edge.from] }
      : selection;
  return { block: to, predecessors: toggled(current?.block === to ? current.predecessors : [], from) };
}
