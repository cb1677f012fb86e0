import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Editor } from "../editor/editor";
import type { Store } from "../state/store";

/** It stays mounted while hidden, to keep its undo history. */
export function SourceEditor({ store, isVisible }: { store: Store; isVisible: boolean }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const loaded = useSignal<Editor | undefined>(undefined);
  const editor = loaded.value;
  const text = useComputed(() => store.wish.value.text).value;
  const outline = useComputed(() => store.engine.shown.value?.outline).value;
  const [error, focus] = [store.engine.sourceError.value, store.editorFocus.value];

  useEffect(() => {
    if (!isVisible) return;
    void import("../editor/editor").then(({ Editor }) => {
      if (!host.current) return;
      loaded.value ??= new Editor(host.current, store.wish.value.text, {
        edited: (text) => store.edit(text),
        replaced: (text) => void store.openText({ name: "Pasted text", text }),
      });
    });
  }, [isVisible]);
  useEffect(() => (isVisible ? editor?.setText(text) : undefined), [editor, text, isVisible]);
  useEffect(() => {
    if (outline?.line && isVisible && !error) editor?.reveal(outline.line);
  }, [editor, isVisible, outline]);
  useEffect(() => editor?.markError(error), [editor, error]);
  useEffect(() => focus && editor?.focus(focus.at), [editor, focus]);
  return <div class="editor" ref={host} hidden={!isVisible} />;
}
