// The editor of source, with each line's figures in its gutter.

import { indentWithTab } from "@codemirror/commands";
import { cppLanguage } from "@codemirror/lang-cpp";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { annotations } from "./annotations";
import type { Dialect } from "./editor";

/** The colours are those of IR. C's grammar does well enough for Rust and its kin, which are only read. */
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.processingInstruction, tags.standard(tags.typeName)], class: "ir-opcode" },
  { tag: [tags.string, tags.character], class: "ir-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "ir-number" },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.definition(tags.variableName))],
    class: "ir-value",
  },
  { tag: tags.comment, class: "ir-comment" },
]);

export interface LineListener {
  /** The cursor has come to it. */
  entered(line: number): void;
  /** `isInGutter` says that the click was beside the text. */
  clicked(line: number, isInGutter: boolean): void;
}

export function sourceDialect(isEditable: boolean, listener: LineListener): Dialect {
  const editing = [
    indentOnInput(),
    bracketMatching(),
    keymap.of([indentWithTab]),
    EditorView.updateListener.of(({ selectionSet, state, view }) => {
      if (selectionSet && view.hasFocus) listener.entered(state.doc.lineAt(state.selection.main.head).number);
    }),
  ];
  const reading = [
    EditorState.readOnly.of(true),
    EditorView.editable.of(false),
    EditorView.editorAttributes.of({ class: "read-only" }),
  ];
  const clicks = EditorView.domEventHandlers({
    click({ clientY }, view) {
      const { from } = view.lineBlockAtHeight(clientY - view.documentTop);
      listener.clicked(view.state.doc.lineAt(from).number, false);
    },
  });
  return {
    label: "Source",
    extensions: [
      cppLanguage,
      EditorView.lineWrapping,
      syntaxHighlighting(colours),
      annotations((line) => listener.clicked(line, true)),
      clicks,
      EditorView.contentAttributes.of({ tabindex: "0" }),
      isEditable ? editing : reading,
    ],
    // The compiler takes one text at a time, so nothing is gained by waiting.
    pause: 0,
    tokenLength: (line, offset) => /^(\w+|.?)/su.exec(line.slice(offset))?.[0].length ?? 0,
  };
}
