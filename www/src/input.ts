// Keys, pastes and drops, wherever on the page they happen.

import type { Signal } from "@preact/signals";
import { openFiles } from "./files";
import type { Camera } from "./graph/camera";
import { fit } from "./graph/framing";
import type { Store } from "./state/store";

export const ZOOM_STEP = 1.4;
const PAN_STEP = 90;

function isTyping({ target }: Event): boolean {
  return (
    target instanceof Element &&
    target.closest('input[type="text"], input[type="number"], .cm-editor') !== null
  );
}

export function fitAll(store: Store, camera: Camera): void {
  const shown = store.engine.shown.value;
  if (shown) fit(camera, shown.frame.scene.after);
}

export function listenForKeys(store: Store, camera: Camera, signal: AbortSignal): void {
  const actions: Record<string, () => void> = {
    ArrowRight: () => store.stepBy(1),
    ArrowLeft: () => store.stepBy(-1),
    Home: () => store.goTo(0),
    End: () => store.goTo(Infinity),
    ArrowUp: () => camera.panBy(0, PAN_STEP),
    ArrowDown: () => camera.panBy(0, -PAN_STEP),
    "Shift+ArrowLeft": () => camera.panBy(PAN_STEP, 0),
    "Shift+ArrowRight": () => camera.panBy(-PAN_STEP, 0),
    "+": () => camera.zoomBy(ZOOM_STEP),
    "=": () => camera.zoomBy(ZOOM_STEP),
    "-": () => camera.zoomBy(1 / ZOOM_STEP),
    "0": () => fitAll(store, camera),
    f: () => fitAll(store, camera),
    Escape: () => store.select(undefined),
  };
  const onKey = (event: KeyboardEvent): void => {
    if (isTyping(event)) {
      if (event.key === "Escape" && !event.defaultPrevented) (event.target as HTMLElement).blur();
      return;
    }
    if ((event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key)) {
      event.preventDefault();
      if (event.shiftKey || event.key === "y") store.redo();
      else store.undo();
    }
    // A slider keeps the keys that move it.
    if (event.target instanceof HTMLInputElement && event.target.type === "range" && event.key !== "Escape")
      return;
    // A list of options keeps all keys but the two that step.
    const isForList = event.target instanceof HTMLSelectElement && !/Left|Right/.test(event.key);
    const action = (event.shiftKey && actions[`Shift+${event.key}`]) || actions[event.key];
    if (!action || isForList || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", onKey, { signal });
}

export function listenForIr(store: Store, isDragging: Signal<boolean>, signal: AbortSignal): void {
  const open = (event: Event, data: DataTransfer | null, name: string): void => {
    const [files, text] = [[...(data?.files ?? [])], isTyping(event) ? "" : data?.getData("text/plain")];
    if (files.length > 0) void openFiles(store, files);
    else if (text?.trim()) store.openText({ name, text });
    else return;
    event.preventDefault();
  };
  const onDragOver = (event: DragEvent): void => {
    if (!isTyping(event)) event.preventDefault();
    isDragging.value = Boolean(event.dataTransfer?.types.includes("Files"));
  };
  const onDrop = (event: DragEvent): void => {
    isDragging.value = false;
    open(event, event.dataTransfer, "Dropped text");
  };
  document.addEventListener("paste", (event) => open(event, event.clipboardData, "Pasted text"), { signal });
  document.addEventListener("dragover", onDragOver, { signal });
  document.addEventListener("dragleave", (event) => (isDragging.value &&= event.relatedTarget !== null), {
    signal,
  });
  document.addEventListener("drop", onDrop, { signal });
}
