// Where the camera goes for a new picture.

import type { Rect } from "#core";
import { NAME_SCALE, type Camera } from "./camera";
import { clamp, contains, grown, overlaps, union, type Size } from "./geometry";
import type { Picture, Scene } from "./picture";

/** In pixels. A picture has a margin of its own too. */
export const MARGIN = 4;
/** Someone who asks for the whole graph gets all of it in view, down to this scale. */
export const SMALLEST_WHOLE = 0.5;
/** Neighbourhoods differ in size, and their text should not. */
const MOST_ENLARGED = 1.15;
/** Of the reading scale, for a block that is looked at closely. */
const CLOSE = 1.3;

export function scaleToFit(size: Size, pane: Size): number {
  return Math.min((pane.width - 2 * MARGIN) / size.width, (pane.height - 2 * MARGIN) / size.height);
}

export function fitsAtReadingSize(camera: Camera, scene: Scene): boolean {
  return scaleToFit(scene.bounds, camera.size.peek()) >= camera.readingScale;
}

export function fit(camera: Camera, { bounds, neighbourhood }: Scene): void {
  const largest = neighbourhood ? MOST_ENLARGED * camera.readingScale : camera.largestScale;
  const scale = Math.min(scaleToFit(bounds, camera.size.peek()), largest);
  camera.isZoomedByHand = scale < SMALLEST_WHOLE;
  camera.lookAt(bounds.width / 2, bounds.height / 2, scale);
}

/**
 * Shows all of the picture if that takes no scale below `smallest`, and otherwise its focus at reading size. Moves
 * no more than it must. A picture that `isFresh` has nothing to do with the last one.
 */
export function follow(
  camera: Camera,
  scene: Scene,
  focus: Rect[],
  isFresh: boolean,
  smallest: number,
): void {
  const [pane, current] = [camera.size.peek(), camera.transform.peek().k];
  // From too far away to read a name, a step would go unseen.
  const isTooFar = focus.length > 0 && current < NAME_SCALE;
  if (isFresh || isTooFar) camera.isZoomedByHand = false;
  if (!camera.isZoomedByHand && scaleToFit(scene.bounds, pane) >= smallest) {
    fit(camera, scene);
    return;
  }
  const scale = camera.isZoomedByHand ? current : usualScale(camera, scene, smallest);
  // With no change to show, the user's view stays: they may be typing.
  if (!isFresh && focus.length === 0 && overlaps(camera.view(), scene.bounds)) {
    if (!camera.isZoomedByHand) centre(camera, scene, middleOf(camera.view()), scale);
    return;
  }
  const target = asMuchAsFits(focus.length > 0 ? focus : [scene.after.firstSight()], pane, scale);
  if (isFresh || scale !== current || !contains(camera.view(), target)) centre(camera, scene, target, scale);
}

/** A column is read up and down, so it shrinks a little if that brings in its arcs. */
function usualScale(camera: Camera, { style, bounds }: Scene, smallest: number): number {
  const across = scaleToFit({ width: bounds.width, height: 1 }, camera.size.peek());
  return style === "layout" ? clamp(across, smallest, camera.readingScale) : camera.readingScale;
}

/** The ids of the blocks that would be in view, with their code, if the camera followed `scene`. */
export function foresee(camera: Camera, scene: Scene): Set<number> {
  const twin = camera.twin();
  follow(twin, scene, scene.focus, false, camera.readingScale);
  const { area, detail } = twin.window.peek();
  return new Set(detail === "code" ? scene.after.blocks.near(area).map(({ id }) => id) : []);
}

/** Brings `target` into view, large enough to read. */
export function reveal(camera: Camera, scene: Scene, target: Rect): void {
  const [current, view] = [camera.transform.peek().k, camera.view()];
  if (current < SMALLEST_WHOLE) centre(camera, scene, target, camera.readingScale);
  else if (overlaps(view, target)) nudge(camera, target);
  else centre(camera, scene, target, current);
}

/** Shows all of `target`, and no smaller than it must. */
export function frame(camera: Camera, scene: Scene, target: Rect): void {
  const [current, wanted] = [camera.transform.peek().k, grown(target, 8, 8)];
  const scale = Math.min(scaleToFit(wanted, camera.size.peek()), Math.max(current, camera.readingScale));
  if (scale > current || !contains(camera.view(), target)) centre(camera, scene, wanted, scale);
}

export function zoomTo(camera: Camera, scene: Scene, target: Rect): void {
  const close = Math.min(
    CLOSE * camera.readingScale,
    scaleToFit({ ...target, height: 1 }, camera.size.peek()),
  );
  centre(camera, scene, target, Math.max(camera.transform.peek().k, close));
  camera.isZoomedByHand = true;
}

/** Keeps a block where it is on the screen, while the picture around it is laid out anew. */
export function holdInPlace(camera: Camera, scene: Scene, old: Rect, now: Rect): void {
  const { k } = camera.transform.peek();
  camera.panBy((old.x + old.width / 2 - now.x - now.width / 2) * k, (old.y - now.y) * k);
  if (k >= SMALLEST_WHOLE)
    nudge(camera, scaleToFit(scene.bounds, camera.size.peek()) >= k ? scene.bounds : now);
}

/** The id of the block that is nearest to the middle of the view. */
export function middleBlock(camera: Camera, { blocks }: Picture): number | undefined {
  const { x, y } = middleOf(camera.view());
  const distance = (block: Rect): number => Math.hypot(middleOf(block).x - x, middleOf(block).y - y);
  const inView = blocks.near(camera.view()).filter(({ fold }) => !fold);
  const candidates = inView.length > 0 ? inView : blocks.where(({ fold }) => !fold);
  return candidates.toSorted((a, b) => distance(a) - distance(b))[0]?.id;
}

/** Pans as little as it takes. Of a target that is too large, the top left corner matters most. */
function nudge(camera: Camera, target: Rect): void {
  const [view, { k }] = [grown(camera.view(), -MARGIN / 2, -MARGIN / 2), camera.transform.peek()];
  const shift = (start: number, length: number, wanted: number, needed: number): number =>
    Math.max(start - wanted, Math.min(0, start + length - wanted - needed));
  camera.panBy(
    k * shift(view.x, view.width, target.x, target.width),
    k * shift(view.y, view.height, target.y, target.height),
  );
}

function centre(camera: Camera, { bounds }: Scene, target: Rect, scale: number): void {
  const pane = camera.size.peek();
  const x = middle(target.x, target.width, bounds.width, (pane.width - 2 * MARGIN) / scale);
  camera.lookAt(x, middle(target.y, target.height, bounds.height, (pane.height - 2 * MARGIN) / scale), scale);
}

function middleOf({ x, y, width, height }: Rect): Rect {
  return { x: x + width / 2, y: y + height / 2, width: 0, height: 0 };
}

/** The first of `parts`, with each further one that still fits the pane beside it. */
function asMuchAsFits(parts: Rect[], pane: Size, scale: number): Rect {
  return parts.reduce((all, part) => (scaleToFit(union(all, part), pane) >= scale ? union(all, part) : all));
}

/** On one axis: centres the target, but wastes no room beyond the picture's ends. */
function middle(start: number, length: number, whole: number, visible: number): number {
  if (whole <= visible) return whole / 2;
  // Of a target that is too large, the start matters most.
  return clamp(start + Math.min(length, visible) / 2, visible / 2, whole - visible / 2);
}
