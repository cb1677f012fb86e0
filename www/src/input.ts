// Pastes and drops, wherever on the page they happen.

import type { Signal } from "@preact/signals";
import { openFiles, openPasted } from "./files";
import { isTyping } from "./focus";
import type { Store } from "./state/store";

export function listenForIr(store: Store, isDragging: Signal<boolean>, signal: AbortSignal): void {
  const open = (event: Event, data: DataTransfer | null, name: string): void => {
    const [files, text] = [[...(data?.files ?? [])], isTyping(event) ? "" : data?.getData("text/plain")];
    if (files.length > 0) void openFiles(store, files);
    else if (text?.trim()) void openPasted(store, { name, text });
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
