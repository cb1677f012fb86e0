// How the panes share the stage, and how large a picture each then holds.

import type { Room } from "#core";
import type { Shown } from "../state/engine";
import { MARGIN, scaleToFit } from "./framing";
import type { Size } from "./geometry";

type Arrangement = "alone" | "beside" | "stacked";

// In pixels, as in graph.css and wayfinding.css.
const CAPTION = 22;
const RULE = 1;
const OVERVIEW = 28;

/** The panes change places only for a picture that is this much larger, and can be made out. */
const WORTH_A_CHANGE = 1.1;
const SMALLEST_SCALE = 0.4;

function isUpright(stage: Size): boolean {
  return stage.height > 1.1 * stage.width;
}

function paneSize({ width, height }: Size, arrangement: Arrangement): Size {
  return {
    width: arrangement === "beside" ? (width - RULE) / 2 : width,
    height: (arrangement === "stacked" ? (height - RULE) / 2 : height) - CAPTION,
  };
}

/** `scale` is the smallest at which code can be read. */
export function roomOn(stage: Size, scale: number, showsBoth: boolean): Room {
  const holds = (arrangement: Arrangement): Size => {
    const { width, height } = paneSize({ ...stage, width: stage.width - OVERVIEW }, arrangement);
    return {
      width: Math.floor((width - 2 * MARGIN) / scale),
      height: Math.floor((height - 2 * MARGIN) / scale),
    };
  };
  const [alone, beside, stacked] = [holds("alone"), holds("beside"), holds("stacked")];
  if (!showsBoth) return { alone, paired: [alone, alone] };
  return { alone, paired: isUpright(stage) ? [stacked, beside] : [beside, stacked] };
}

/** Whether Before goes above After. No picture is enlarged beyond `largestScale`. */
export function isStacked(stage: Size, { frame, lens }: Shown, largestScale: number): boolean {
  const [{ neighbourhood, bounds }, usual] = [frame.scene, isUpright(stage)];
  // A neighbourhood is made for one arrangement, until the user opens more of it.
  if (neighbourhood && lens.place.opened.length === 0) return usual !== (neighbourhood.arrangement === 1);
  const scale = (stacked: boolean): number =>
    Math.min(largestScale, scaleToFit(bounds, paneSize(stage, stacked ? "stacked" : "beside")));
  const [present, other] = [scale(usual), scale(!usual)];
  const isBetter =
    other > present && (other > present * WORTH_A_CHANGE || present < 1) && other >= SMALLEST_SCALE;
  return usual !== isBetter;
}
