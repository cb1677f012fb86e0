import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Editor } from "../editor/editor";
import { openPastedOver } from "../files";
import type { Store } from "../state/store";

/** It stays mounted while hidden, to keep its undo history. */
export function IrEditor({ store, isVisible }: { store: Store; isVisible: boolean }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const loaded = useSignal<Editor | undefined>(undefined);
  const editor = loaded.value;
  const [text, serial] = [store.document.text.value, store.document.serial.value];
  const outline = useComputed(() => store.engine.shown.value?.outline).value;
  const focus = store.workbench.editorFocus.value;
  const [refusal, current] = [
    store.engine.sourceError.value,
    useComputed(() => store.current.value?.outline).value,
  ];
  const [errors, warnings] = refusal ? [[refusal], []] : [current?.errors ?? [], current?.warnings ?? []];

  useEffect(() => {
    if (!isVisible) return;
    void store.workbench
      .load(() => import("../editor/editors"))
      .then(({ Editor, IR }) => {
        if (!host.current) return;
        loaded.value ??= new Editor(host.current, IR, {
          edited: (text) => store.opener.type(text),
          replaced: (text) => void openPastedOver(store, text),
          undo: () => store.document.undo(),
          redo: () => store.document.redo(),
        });
      });
  }, [isVisible]);
  // Before the editor can be seen, since this writes over whatever has been typed.
  useLayoutEffect(() => {
    if (isVisible) editor?.show(text, String(serial));
  }, [editor, text, serial, isVisible]);
  useEffect(() => {
    if (outline?.line && isVisible && errors.length === 0) editor?.reveal(outline.line);
  }, [editor, isVisible, outline]);
  useEffect(() => editor?.markFaults(errors, warnings), [editor, refusal, current, serial, isVisible]);
  useEffect(() => {
    if (focus) editor?.focus(store.workbench.takeEditorFocus());
  }, [editor, focus]);
  return <div class="editor" ref={host} hidden={!isVisible} />;
}
