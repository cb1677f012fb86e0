// The block or edge that the user has selected. Blocks go by their ids, which hold from step to step.

import { EDGE } from "../graph/columns";
import type { Picture } from "../graph/picture";

export interface EdgeId {
  from: number;
  index: number;
  to: number;
}

interface BlockSelection {
  block: number;
  predecessors: number[];
  /** The one that was clicked, if the block has a line table. */
  instruction?: number;
}

export type Selection = ({ edge: EdgeId } | BlockSelection) & {
  /** Set if it was picked in the picture before the step. */
  side?: "before";
};

export function blockSelection(block: number): Selection {
  return { block, predecessors: [] };
}

/** Of an edge, its source. */
export function selectedBlock(selection: Selection): number;
export function selectedBlock(selection: Selection | undefined): number | undefined;
export function selectedBlock(selection: Selection | undefined): number | undefined {
  return selection && ("edge" in selection ? selection.edge.from : selection.block);
}

/** -1 if the picture has no such edge. */
export function positionOf(picture: Picture, { from, index }: Omit<EdgeId, "to">): number {
  const leaving = picture.edges.having(EDGE.number.sourceFrom, (source) => source === from);
  return leaving.find(({ edge }) => edge.index === index)?.index ?? -1;
}

/** The positions of the edges that are selected, or that come from ticked predecessors. */
export function selectedEdges(picture: Picture, selection: Selection | undefined): number[] {
  if (!selection) return [];
  if ("edge" in selection) {
    const position = positionOf(picture, selection.edge);
    return position >= 0 && picture.edges.at(position).edge.to === selection.edge.to ? [position] : [];
  }
  if (selection.predecessors.length === 0) return [];
  const ticked = new Set(selection.predecessors);
  return picture
    .edgesOf(selection.block, "to")
    .filter(({ edge }) => ticked.has(edge.from))
    .map(({ index }) => index);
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
