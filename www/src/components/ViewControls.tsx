// The bar below the pictures.

import { useSignal } from "@preact/signals";
import { Check, Copy, Maximize, Redo2, Undo2, X, ZoomIn, ZoomOut } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Frame } from "../graph/picture";
import type { Camera } from "../graph/camera";
import { fitAll, ZOOM_STEP } from "../input";
import type { Store } from "../state/store";
import { IconButton, Segments } from "./controls";

interface Props {
  store: Store;
  frame: Frame;
}

export function ViewControls({ store, camera, frame }: Props & { camera: Camera }): JSX.Element {
  const { style, offersClassic } = frame.scene;
  const { past, future } = store.history;
  return (
    <div class="view-controls">
      <Segments
        label="View"
        options={[
          ["both", "Side by side"],
          ["before", "Before"],
          ["after", "After"],
        ]}
        value={store.view.value}
        onChange={(view) => (store.view.value = view)}
      />
      {offersClassic && (
        <Segments
          label="Style"
          options={[
            ["flow", "Flow"],
            ["classic", "Classic"],
          ]}
          value={style}
          onChange={(style) => store.look({ style })}
        />
      )}
      <div class="buttons">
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
        <CopyButton store={store} frame={frame} />
      </div>
      <div class="buttons">
        <IconButton
          icon={ZoomOut}
          label="Zoom out"
          shortcut="−"
          onClick={() => camera.zoomBy(1 / ZOOM_STEP)}
        />
        <IconButton icon={ZoomIn} label="Zoom in" shortcut="+" onClick={() => camera.zoomBy(ZOOM_STEP)} />
        <IconButton icon={Maximize} label="Fit" shortcut="F" onClick={() => fitAll(store, camera)} />
      </div>
    </div>
  );
}

const COPYING = { ready: [Copy, "Copy IR"], done: [Check, "Copied"], refused: [X, "No clipboard"] } as const;

function CopyButton({ store, frame }: Props): JSX.Element {
  const state = useSignal<keyof typeof COPYING>("ready");
  useEffect(() => void (state.value = "ready"), [frame]);
  const copy = async (): Promise<void> => {
    // The write must start within the click, before the text is there.
    const text = store.engine
      .ask((api) => api.ir(frame.step))
      .then((ir) => ir ?? Promise.reject(new Error()));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
  };
  const [Icon, label] = COPYING[state.value];
  return (
    <button
      title="Copy the module, with this function as it is after this step"
      onClick={() =>
        void copy().then(
          () => (state.value = "done"),
          () => (state.value = "refused"),
        )
      }
    >
      <Icon size={15} /> {label}
    </button>
  );
}
