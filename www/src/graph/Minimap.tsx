// The whole picture in a corner, with the part that is in view. A click or a drag moves the view.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Store } from "../state/store";
import type { Camera } from "./camera";
import { farBlocks } from "./far";
import { clamp } from "./geometry";
import { BLANK, type Picture } from "./picture";

const WIDEST = 96;
const NARROWEST = 36;
const TALLEST = 240;
/** In pixels. A smaller frame would be lost. */
const SMALLEST_FRAME = 5;
/** In a smaller graph it would cover more than it shows. */
const FEWEST_BLOCKS = 12;

export function Minimap({
  store: {
    engine,
    view: { camera, panes },
  },
}: {
  store: Store;
}): JSX.Element | null {
  const scene = engine.painted.value?.frame.scene;
  const picture = (panes.value === "before" ? scene?.before : undefined) ?? scene?.after ?? BLANK;
  const { width, height } = camera.view();
  const overflows = width > 0 && (picture.height > 1.6 * height || picture.width > 2 * width);
  return overflows && picture.blocks.length >= FEWEST_BLOCKS ? (
    <Thumbnail picture={picture} camera={camera} />
  ) : null;
}

function Thumbnail({ picture, camera }: { picture: Picture; camera: Camera }): JSX.Element {
  const scale = Math.min(
    Math.min(WIDEST, camera.size.value.width / 7) / picture.width,
    Math.min(TALLEST, camera.size.value.height / 2) / picture.height,
  );
  // A function is far taller than wide, so its width is stretched.
  const [width, height] = [
    Math.max(NARROWEST, picture.width * scale),
    Math.max(NARROWEST, picture.height * scale),
  ];
  const [across, down] = [width / picture.width, height / picture.height];
  const blocks = useMemo(
    () =>
      farBlocks(picture, picture.bounds, 1 / across, 1 / down).map(({ heat, look, lines }) => (
        <path class={`far ${look}`} style={{ "--heat": heat }} d={lines} />
      )),
    [picture, across, down],
  );
  const view = camera.view();
  const [frameWidth, frameHeight] = [
    clamp(view.width * across, SMALLEST_FRAME, width),
    clamp(view.height * down, SMALLEST_FRAME, height),
  ];
  const move = (event: PointerEvent & { currentTarget: Element }): void => {
    if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
    if (!event.buttons) return;
    const { left, top } = event.currentTarget.getBoundingClientRect();
    camera.takeOver();
    camera.lookAt(
      clamp(event.clientX - left, 0, width) / across,
      clamp(event.clientY - top, 0, height) / down,
      camera.transform.peek().k,
    );
  };
  return (
    <div
      class="minimap"
      role="img"
      aria-label="Minimap"
      style={{ width: `${width}px`, height: `${height}px` }}
      onPointerDown={move}
      onPointerMove={move}
    >
      <svg viewBox={`0 0 ${picture.width} ${picture.height}`} preserveAspectRatio="none">
        {blocks}
      </svg>
      <i
        style={{
          width: `${frameWidth}px`,
          height: `${frameHeight}px`,
          translate: `${clamp(view.x * across, 0, width - frameWidth)}px ${clamp(view.y * down, 0, height - frameHeight)}px`,
        }}
      />
    </div>
  );
}
