// The inner edge of a side panel, which is dragged to resize it.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { clamp } from "../graph/geometry";
import type { Panels, Side } from "../state/panels";

// In pixels.
const NARROWEST = 180;
const KEY_STEP = 24;
/** Of the window. shell.css has the same limit, for a window that shrinks. */
const WIDEST = 0.42;

export function Splitter({ panels, side }: { panels: Panels; side: Side }): JSX.Element {
  const [handle, width] = [useRef<HTMLDivElement>(null), useSignal(NARROWEST)];
  const widthTo = (x: number): number => (side === "steps" ? x : innerWidth - x);
  useEffect(() => {
    const { x = 0, width: own = 0 } = handle.current?.getBoundingClientRect() ?? {};
    width.value = Math.round(widthTo(x + own / 2));
  }, [panels[side].value]);
  const widest = Math.round(WIDEST * innerWidth);
  const resize = (wanted: number): void => panels.resize(side, Math.round(clamp(wanted, NARROWEST, widest)));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
    event.stopPropagation();
    resize(width.value + ((event.key === "ArrowRight") === (side === "steps") ? KEY_STEP : -KEY_STEP));
  };
  return (
    <div
      ref={handle}
      class={`splitter of-${side}`}
      role="separator"
      aria-orientation="vertical"
      aria-label={`Width of the ${side}`}
      aria-valuemin={NARROWEST}
      aria-valuemax={widest}
      aria-valuenow={width.value}
      tabIndex={0}
      // A drag leaves the focus where it is, so that the arrow keys still step.
      onMouseDown={(event) => event.preventDefault()}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX }) =>
        currentTarget.hasPointerCapture(pointerId) && resize(widthTo(clientX))
      }
      onDblClick={() => panels.resize(side, undefined)}
      onKeyDown={onKeyDown}
    />
  );
}
