// The ways to draw the graph.

import { useComputed } from "@preact/signals";
import { Eye, Flame, ZoomIn, ZoomOut } from "lucide-preact";
import type { JSX } from "preact";
import type { Style } from "#core";
import { ZOOM_STEP } from "../../keys";
import { isForTheWhole } from "../../state/lens";
import { showsMachineCode } from "../../state/outline";
import type { Store } from "../../state/store";
import { IconButton, Segments } from "../controls";
import { Menu, MenuAction } from "../Menu";
import { Overlays } from "./Overlays";

const STYLES: [Style, string][] = [
  ["flow", "Flow"],
  ["shape", "Shape"],
  ["classic", "Classic"],
  ["layout", "Layout"],
];

export function ViewMenu({ store }: { store: Store }): JSX.Element {
  const { viewer } = store;
  const lens = useComputed(() => viewer.lens).value;
  const offersClassic = useComputed(() => store.engine.painted.value?.frame.scene.offersClassic).value;
  const isMachineCode = useComputed(() => showsMachineCode(store.engine.painted.value)).value;
  const isOffered = (style: Style): boolean =>
    style === "classic" ? offersClassic === true : style !== "layout" || isMachineCode;
  return (
    <Menu icon={Eye} label="View" isActive={isForTheWhole(lens) || lens.overlays.length > 0}>
      <section>
        <h2>Style</h2>
        <Segments
          label="Style"
          options={STYLES.filter(([style]) => isOffered(style))}
          value={isOffered(lens.style) ? lens.style : "flow"}
          onChange={(style) => viewer.setStyle(style)}
        />
      </section>
      <Folding store={store} />
      <Overlays store={store} />
      <section class="row">
        <MenuAction
          icon={Flame}
          label="Hottest block"
          shortcut="H"
          onClick={() => store.navigator.toHottest()}
        />
        <ZoomButtons store={store} />
      </section>
    </Menu>
  );
}

function Folding({ store: { viewer } }: { store: Store }): JSX.Element {
  const { cold, hot, loops } = useComputed(() => viewer.lens.folds).value;
  const percent = Number(((hot ?? 0) * 100).toFixed(1));
  return (
    <section class="chips folding" aria-label="Folds">
      <h2>Folds</h2>
      <div>
        <button
          aria-pressed={hot !== undefined}
          title="Keep the blocks that run most, and mark the likeliest way through the hottest loop (T)"
          onClick={() => viewer.toggleHotPath()}
        >
          Hot path
        </button>
        <button
          aria-pressed={cold}
          title="Fold cold and unwind paths (C)"
          onClick={() => viewer.toggleCold()}
        >
          Fold cold
        </button>
        {loops.length > 0 && <button onClick={() => viewer.unfoldLoops(loops)}>Unfold loops</button>}
      </div>
      {hot !== undefined && (
        <label>
          <input
            type="range"
            aria-label="Share of execution to keep"
            min={50}
            max={100}
            step={0.5}
            value={percent}
            onInput={({ currentTarget }) => viewer.keepHot(currentTarget.valueAsNumber / 100)}
          />
          {percent}% of execution
        </label>
      )}
    </section>
  );
}

export function ZoomButtons({
  store: {
    view: { camera },
  },
}: {
  store: Store;
}): JSX.Element {
  return (
    <>
      <IconButton icon={ZoomOut} label="Zoom out" shortcut="−" onClick={() => camera.zoomBy(1 / ZOOM_STEP)} />
      <IconButton icon={ZoomIn} label="Zoom in" shortcut="+" onClick={() => camera.zoomBy(ZOOM_STEP)} />
    </>
  );
}
