// Where the camera goes for a new picture.

import type { Rect } from "#core";
import type { Picture, Scene } from "./picture";
import { NAME_SCALE, USUAL_LARGEST, type Camera } from "./camera";
import { clamp, contains, grown, overlaps, union, type Size } from "./geometry";

const MARGIN = 14;
/** A picture that needs less than this to fit is shown in part, and then larger. */
const SMALLEST_WHOLE = 0.5;
const SMALLEST_SCALE = 0.62;
const READING_SCALE = 0.75;

function scaleToFit(size: Size, pane: Size): number {
  return Math.min((pane.width - 2 * MARGIN) / size.width, (pane.height - 2 * MARGIN) / size.height);
}

export function fit(camera: Camera, picture: Picture): void {
  const scale = Math.min(scaleToFit(picture, camera.size.peek()), camera.largestScale);
  camera.isZoomedByHand = scale < SMALLEST_WHOLE;
  camera.lookAt(picture.width / 2, picture.height / 2, scale);
}

/** Shows the whole picture if that is readable, and otherwise the change. Moves no more than it must. */
export function follow(camera: Camera, { after: picture, focus }: Scene, isFresh: boolean): void {
  const pane = camera.size.peek();
  // From too far away to read a name, a step would go unseen.
  const isTooFar = focus.length > 0 && camera.transform.peek().k < NAME_SCALE;
  if (isFresh || isTooFar) camera.isZoomedByHand = false;
  if (!camera.isZoomedByHand && scaleToFit(picture, pane) >= SMALLEST_WHOLE) {
    fit(camera, picture);
    return;
  }
  // With no change to show, the user's view stays: they may be typing.
  const current = camera.transform.peek().k;
  if (!isFresh && focus.length === 0 && overlaps(camera.view(), picture.bounds)) {
    if (!camera.isZoomedByHand) centre(camera, picture, middleOf(camera.view()), current);
    return;
  }
  const target = asMuchAsFits(
    focus.length > 0 ? focus : [picture.hottest()],
    pane,
    camera.isZoomedByHand ? current : SMALLEST_SCALE,
  );
  if (!target || (!isFresh && !isTooFar && contains(grown(camera.view(), -4, -4), target))) return;

  const toFitWidth = scaleToFit({ width: picture.width, height: 1 }, pane);
  const wanted = Math.min(
    scaleToFit(target, pane),
    toFitWidth >= SMALLEST_SCALE ? toFitWidth : READING_SCALE * (camera.largestScale / USUAL_LARGEST),
  );
  const scale = camera.isZoomedByHand ? current : clamp(wanted, SMALLEST_SCALE, 0.8 * camera.largestScale);
  centre(camera, picture, target, scale);
}

/** The ids of the blocks that would be in view, with their code, if the camera followed `scene`. */
export function foresee(camera: Camera, scene: Scene): Set<number> {
  const twin = camera.twin();
  follow(twin, scene, false);
  const { area, detail } = twin.window.peek();
  return new Set(detail === "code" ? scene.after.blocks.near(area).map(({ id }) => id) : []);
}

/** Brings `target` into view, large enough to read. */
export function reveal(camera: Camera, picture: Picture, target: Rect): void {
  const current = camera.transform.peek().k;
  const scale = current >= SMALLEST_WHOLE ? current : READING_SCALE;
  if (scale !== current || !contains(camera.view(), target)) centre(camera, picture, target, scale);
}

export function centre(camera: Camera, picture: Picture, target: Rect, scale: number): void {
  const pane = camera.size.peek();
  const x = middle(target.x, target.width, picture.width, pane.width / scale);
  camera.lookAt(x, middle(target.y, target.height, picture.height, pane.height / scale), scale);
}

function middleOf({ x, y, width, height }: Rect): Rect {
  return { x: x + width / 2, y: y + height / 2, width: 0, height: 0 };
}

/** The first of `parts`, with each further one that still fits the pane beside it. */
function asMuchAsFits(parts: Rect[], pane: Size, scale: number): Rect | undefined {
  const add = (all: Rect, part: Rect): Rect =>
    scaleToFit(union(all, part), pane) >= scale ? union(all, part) : all;
  return parts.length > 0 ? parts.reduce(add) : undefined;
}

/** On one axis: centres the target, but wastes no room beyond the picture's ends. */
function middle(start: number, length: number, whole: number, visible: number): number {
  if (whole <= visible) return whole / 2;
  const half = visible / 2 - MARGIN;
  // Of a target that is too large, the start matters most.
  return clamp(start + Math.min(length / 2, half), half, whole - half);
}
