// All that is needed to show something again, in terms that outlast a change of the passes.

import type { Bookmark, Folds, Lens, Located, Overlay, Panes, Place, Scope, Style } from "#core";
import type { Api } from "../core/service";
import type { Pin } from "../graph/camera";
import type { Content } from "./content";
import { AT_THE_CHANGE, PLAIN } from "./lens";

export interface Workspace {
  content: Content;
  view: SavedView;
}

/** Blocks go by ids while a function is open, and by names in what is stored. */
export interface ViewOf<Block> {
  panes: Panes;
  style: Style;
  overlays: Overlay[];
  folds: Omit<Folds, "loops" | "opened" | "hot"> & { loops: Block[]; opened: Block[]; hot?: number };
  scope: Scope;
  place: Pick<Place, "change"> & { centre: Block[]; opened: Block[] };
  /** Only if the user has chosen one. */
  viewpoint?: Pin<Block>;
}

/** Without a step, it is at the start. */
export type SavedView = ViewOf<string> & { step?: Bookmark };

export interface FoundView {
  located: Located | undefined;
  view: ViewOf<number>;
}

export function viewOf({ style, overlays, folds, scope, place }: Lens, panes: Panes): ViewOf<number> {
  const { change, centre, opened } = place;
  return { panes, style, overlays, folds, scope, place: { change, centre, opened } };
}

export function lensOf({ style, overlays, folds, scope, place }: ViewOf<number>): Lens {
  return {
    ...PLAIN,
    style,
    overlays,
    folds: { ...folds, hot: folds.hot },
    scope,
    place: { ...AT_THE_CHANGE, ...place },
  };
}

export function blocksOf<Block>({ folds, place, viewpoint }: ViewOf<Block>): Block[] {
  const pinned = viewpoint?.block === undefined ? [] : [viewpoint.block];
  return [...folds.loops, ...folds.opened, ...place.centre, ...place.opened, ...pinned];
}

/** `others` are in the order of `blocksOf`. A block that has none is left out. */
export function translated<From, To>(view: ViewOf<From>, others: (To | undefined)[] = []): ViewOf<To> {
  const known = new Map(blocksOf(view).map((block, index) => [block, others[index]]));
  const all = (blocks: From[]): To[] => blocks.flatMap((block) => known.get(block) ?? []);
  const { panes, style, overlays, folds, scope, place, viewpoint } = view;
  const block = viewpoint?.block === undefined ? undefined : known.get(viewpoint.block);
  const isAdrift = viewpoint?.block !== undefined && block === undefined;
  return {
    ...{ panes, style, overlays, scope },
    folds: { ...folds, loops: all(folds.loops), opened: all(folds.opened) },
    place: { ...place, centre: all(place.centre), opened: all(place.opened) },
    viewpoint: viewpoint && !isAdrift ? { ...viewpoint, block } : undefined,
  };
}

export async function saveView(api: Api, step: number, view: ViewOf<number>): Promise<SavedView> {
  const ids = blocksOf(view);
  const [bookmark, names] = await Promise.all([
    step > 0 ? api.bookmark(step) : undefined,
    ids.length > 0 ? api.blockNames(step, ids) : [],
  ]);
  return { ...translated<number, string>(view, names), step: bookmark };
}

export async function findView(api: Api, saved: SavedView): Promise<FoundView> {
  const [located, names] = [saved.step && (await api.locate(saved.step)), blocksOf(saved)];
  const ids = names.length > 0 ? await api.blockIds(located?.step ?? 0, names) : [];
  return { located, view: translated(saved, ids) };
}
