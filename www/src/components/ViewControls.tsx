// The bar below the pictures.

import {
  Copy,
  Download,
  Maximize,
  Pause,
  Play,
  Presentation,
  Redo2,
  Undo2,
  X,
  ZoomIn,
  ZoomOut,
} from "lucide-preact";
import type { JSX } from "preact";
import { irOnShow } from "../exports";
import { fitAll, ZOOM_STEP } from "../keys";
import type { Store } from "../state/store";
import { IconButton, Segments } from "./controls";
import { CopyButton } from "./CopyButton";

interface Props {
  store: Store;
}

export function ViewControls({ store }: Props): JSX.Element {
  const scene = store.engine.painted.value?.frame.scene;
  const [{ past, future }, { presenter }] = [store.history, store];
  return (
    <div class="view-controls">
      <ViewSwitch store={store} />
      {scene?.offersClassic && (
        <Segments
          label="Style"
          options={[
            ["flow", "Flow"],
            ["classic", "Classic"],
          ]}
          value={scene.style}
          onChange={(style) => store.look({ style })}
        />
      )}
      <div class="buttons tools">
        <IconButton
          icon={Undo2}
          label="Undo"
          shortcut="Ctrl+Z"
          disabled={past.value.length === 0}
          onClick={() => store.undo()}
        />
        <IconButton
          icon={Redo2}
          label="Redo"
          shortcut="Ctrl+Shift+Z"
          disabled={future.value.length === 0}
          onClick={() => store.redo()}
        />
        <CopyButton
          icon={Copy}
          label="Copy IR"
          title="Copy the module, with this function as it is after this step"
          text={() => irOnShow(store)}
        />
        <IconButton icon={Download} label="Export" onClick={() => (store.dialog.value = "export")} />
      </div>
      <div class="buttons">
        <ZoomButtons store={store} />
        <PlayButton store={store} />
        <IconButton
          icon={presenter.isOn.value ? X : Presentation}
          label={presenter.isOn.value ? "Stop presenting" : "Present"}
          shortcut="P"
          onClick={() => presenter.toggle()}
        />
      </div>
    </div>
  );
}

export function ViewSwitch({ store }: Props): JSX.Element {
  return (
    <Segments
      label="View"
      options={[
        ["both", "Both"],
        ["before", "Before"],
        ["after", "After"],
      ]}
      value={store.view.value}
      onChange={(view) => (store.view.value = view)}
    />
  );
}

export function ZoomButtons({ store }: Props): JSX.Element {
  return (
    <>
      <IconButton
        icon={ZoomOut}
        label="Zoom out"
        shortcut="−"
        onClick={() => store.camera.zoomBy(1 / ZOOM_STEP)}
      />
      <IconButton icon={ZoomIn} label="Zoom in" shortcut="+" onClick={() => store.camera.zoomBy(ZOOM_STEP)} />
      <IconButton icon={Maximize} label="Fit" shortcut="F" onClick={() => fitAll(store)} />
    </>
  );
}

export function PlayButton({ store: { presenter } }: Props): JSX.Element {
  const isPlaying = presenter.isPlaying.value;
  return (
    <IconButton
      icon={isPlaying ? Pause : Play}
      label={isPlaying ? "Pause the steps" : "Play the steps"}
      shortcut="Space"
      onClick={() => void presenter.togglePlaying()}
    />
  );
}
