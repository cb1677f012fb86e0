import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Editor } from "../editor/editor";
import type { Session } from "../state/session";

/** It stays mounted while hidden, to keep its undo history. */
export function SourceEditor({ session, isVisible }: { session: Session; isVisible: boolean }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const loaded = useSignal<Editor | undefined>(undefined);
  const editor = loaded.value;
  const text = useComputed(() => session.wish.value.text).value;
  const [error, focus] = [session.engine.sourceError.value, session.editorFocus.value];

  useEffect(() => {
    if (!isVisible) return;
    void import("../editor/editor").then(({ Editor }) => {
      if (!host.current) return;
      loaded.value ??= new Editor(host.current, session.wish.value.text, {
        edited: (text) => session.edit(text),
        replaced: (text) => session.openText({ name: "Pasted text", text }),
      });
    });
  }, [isVisible]);
  useEffect(() => editor?.setText(text), [editor, text]);
  useEffect(() => editor?.markError(error), [editor, error]);
  useEffect(() => focus && editor?.focus(focus.at), [editor, focus]);
  return <div class="editor" ref={host} hidden={!isVisible} />;
}
