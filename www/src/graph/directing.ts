// What the camera does, given what the user has just done.

import type { Rect } from "#core";
import { isSame } from "../state/content";
import type { Shown } from "../state/engine";
import { PHONE } from "../screens";
import { isForTheWhole } from "../state/lens";
import { selectedBlock } from "../state/selection";
import type { Store } from "../state/store";
import { stepOf } from "../state/target";
import type { Camera, Pin } from "./camera";
import { follow, frame, holdInPlace, reveal, SMALLEST_WHOLE, zoomTo } from "./framing";
import { union } from "./geometry";
import type { Scene } from "./picture";

/** Blocks to bring into view, by their ids. */
export interface Sought {
  blocks: number[];
  /** To come close to them, or to step back until all are in view. */
  how?: "zoom" | "frame";
}

// Of the reading scale.
const SMALLEST_SHAPE = 0.75;
const SMALLEST_CRAMPED = 0.65;
/** Under a block, for the labels of its edges. */
const LABEL_ROOM = 30;

/** Pictures with the same subject differ by a step, or by what the user has opened in them. */
function subjectOf({ lens: { folds }, frame: { scene } }: Shown): string {
  return [scene.style, folds.cold, folds.hot, Boolean(scene.neighbourhood)].join();
}

function placeOf({ lens, frame }: Shown): string {
  return [frame.step, frame.scene.change, lens.place.centre].join();
}

/** Places the camera for `shown`, or for new panes. `last` is the picture before it, if that is of this function. */
export function direct(store: Store, shown: Shown, last: Shown | undefined): void {
  const [{ camera, target }, { scene }] = [store.view, shown.frame];
  // A profile is opened for its counts, and not for the step that happens to be its last.
  const isOverview = stepOf(target.peek()) === undefined;
  const isSameSubject = last !== undefined && subjectOf(last) === subjectOf(shown);
  const isSamePlace = isSameSubject && last.outline === shown.outline && placeOf(last) === placeOf(shown);
  const selected = selectedBlock(store.view.selection.peek());
  const isSameRoom = isSame(last?.lens.room, shown.lens.room);
  const anchor = isSamePlace && last !== shown && isSameRoom && anchorOf(last.frame.scene, scene, selected);

  if (anchor) {
    holdInPlace(camera, scene, ...anchor);
  } else {
    const isMoved = scene.neighbourhood ? last !== shown : isOverview && last?.outline !== shown.outline;
    const isFresh = !isSameSubject || isMoved;
    // Selecting may resize the pane, which must not lead away from the selection.
    const keepsView = !isFresh && isSamePlace && selected !== undefined;
    const focus = (isOverview && !scene.neighbourhood) || keepsView ? [] : scene.focus;
    follow(camera, scene, focus, isFresh, smallestScale(store, scene));
  }
  camera.isPlacedByHand &&= isSamePlace || camera.isZoomedByHand;
  if (camera.pinned && shown.document === store.document.serial.peek()) goToPin(camera, scene, camera.pinned);
}

function goToPin(camera: Camera, scene: Scene, { block, x, y, scale }: Pin): void {
  // One without a block is a point of the whole graph.
  const corner = block === undefined && !scene.neighbourhood ? { x: 0, y: 0 } : scene.block(block);
  if (!corner) return;
  camera.lookAt(corner.x + x, corner.y + y, scale);
  camera.isZoomedByHand = camera.isPlacedByHand = true;
}

/** Where the selected block was, and where it is. */
function anchorOf(old: Scene, now: Scene, selected: number | undefined): [Rect, Rect] | undefined {
  const [was, is] = [old.block(selected), now.block(selected)];
  return was && is && [was, is];
}

/** At which all of a picture is still preferred to a part of it at reading size. */
function smallestScale({ view, document }: Store, scene: Scene): number {
  const [{ camera }, lens] = [view, view.lens.peek()];
  // On a phone, and once stubs are opened beyond the room, smaller text is better than a picture that is cut off.
  const isCramped = matchMedia(PHONE).matches || lens.place.opened.length > 0;
  if (scene.neighbourhood) return camera.readingScale * (isCramped ? SMALLEST_CRAMPED : 1);
  // A lesson's text speaks of the whole function.
  if (lens.scope === "whole" || lens.style === "classic" || document.lesson.peek()) return SMALLEST_WHOLE;
  return camera.readingScale * (isForTheWhole(lens) ? SMALLEST_SHAPE : 1);
}

export function seek(camera: Camera, scene: Scene, { blocks, how }: Sought): void {
  const found: Rect[] = blocks.flatMap((id) => scene.block(id) ?? []);
  if (found.length === 0) return;
  const { x, y, width, height } = found.reduce(union);
  if (how !== "frame") camera.takeOver();
  if (how === "frame") frame(camera, scene, { x, y, width, height: height + LABEL_ROOM });
  else (how === "zoom" ? zoomTo : reveal)(camera, scene, { x, y, width, height });
}
