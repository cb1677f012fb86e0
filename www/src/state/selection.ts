// The block or edge that the user has selected. Blocks go by their ids, which hold from step to step.

import { COLUMN } from "../graph/parts";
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
  if (position < 0) return undefined;
  const { from, to } = edges.at(position);
  const first = edges.column(COLUMN.from).indexOf(from);
  return { from: blocks.at(from).id, index: position - first, to: blocks.at(to).id };
}

/** -1 if the picture has no such edge. */
export function positionOf(picture: Picture, { from, index }: Omit<EdgeId, "to">): number {
  return picture.edgesOf(from, "from")[index]?.index ?? -1;
}

/** The positions of the edges that are selected, or that come from ticked predecessors. */
export function selectedEdges(picture: Picture, selection: Selection | undefined): number[] {
  if (!selection) return [];
  if ("edge" in selection) {
    const position = positionOf(picture, selection.edge);
    return edgeAt(picture, position)?.to === selection.edge.to ? [position] : [];
  }
  if (selection.predecessors.length === 0) return [];
  const ticked = new Set(selection.predecessors);
  return picture
    .edgesOf(selection.block, "to")
    .filter(({ from }) => ticked.has(picture.blocks.at(from).id))
    .map(({ index }) => index);
}

/** The function after the step, unless that is not on show or lacks what is selected. */
export function sideOf({ scene }: Frame, selection: Selection, showsAfter: boolean): "before" | "after" {
  const isThere =
    "edge" in selection
      ? selectedEdges(scene.after, selection).length > 0
      : scene.after.block(selection.block);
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
