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

/** Without a step, it is at the start. A `decision` is one within that step of a dump. */
export type SavedView = ViewOf<string> & { step?: Bookmark; decision?: Bookmark };

export interface FoundView {
  located: Located | undefined;
  /** The step of a dump, if what is located is one of its decisions. */
  within?: number;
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

/** `within` is the step of a dump that `step` is a decision of. */
export async function saveView(
  api: Api,
  step: number,
  within: Bookmark | undefined,
  view: ViewOf<number>,
): Promise<SavedView> {
  const ids = blocksOf(view);
  const [bookmark, names] = await Promise.all([
    step > 0 || within ? api.bookmark(step) : undefined,
    ids.length > 0 ? api.blockNames(step, ids) : [],
  ]);
  const place = within ? { step: within, decision: bookmark } : { step: bookmark };
  return { ...translated<number, string>(view, names), ...place };
}

/** `unfold` takes the core into a step of a dump, and says whether it has decisions. */
export async function findView(
  api: Api,
  saved: SavedView,
  unfold: (step: number) => Promise<boolean>,
): Promise<FoundView> {
  let located = saved.step && (await api.locate(saved.step));
  let within: number | undefined;
  if (located && saved.decision && (await unfold(located.step)))
    [within, located] = [located.step, await api.locate(saved.decision)];
  else if (located && saved.decision) located = { ...located, isExact: false };
  const names = blocksOf(saved);
  const ids = names.length > 0 ? await api.blockIds(located?.step ?? 0, names) : [];
  return { located, within, view: translated(saved, ids) };
}
