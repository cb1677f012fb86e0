// CodeMirror, set up for IR. This module is loaded when the editor is first shown.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { Tag } from "@lezer/highlight";
import type { CoreError, Location } from "#core";
import { TOKEN_KINDS, tokenAt } from "../syntax";

/** Typing pauses this long, in milliseconds, before the graph follows. */
const PAUSE = 150;

/** In lines. */
const SHORT_TEXT = 50;

const fromOutside = Annotation.define<boolean>();
const tags = Object.fromEntries(TOKEN_KINDS.map((kind) => [`ir_${kind}`, Tag.define()]));
const language = StreamLanguage.define({
  tokenTable: tags,
  languageData: { commentTokens: { line: ";" } },
  token(stream) {
    const { text, kind } = tokenAt(stream.string, stream.pos);
    stream.pos += text.length;
    return kind ? `ir_${kind}` : null;
  },
});
const colours = HighlightStyle.define(
  Object.entries(tags).map(([name, tag]) => ({ tag, class: name.replace("_", "-") })),
);

export interface Listener {
  edited(text: string): void;
  /** A paste took the place of everything. */
  replaced(text: string): void;
}

export class Editor {
  private readonly view: EditorView;
  /** Whether the page selected everything for the user to paste over. */
  private awaitsPaste = false;
  private pending: number | undefined;
  /** The text that the rest of the page knows. */
  private known: string;

  constructor(
    parent: HTMLElement,
    text: string,
    private readonly listener: Listener,
  ) {
    this.known = text;
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      highlightActiveLine(),
      highlightSelectionMatches(),
      language,
      syntaxHighlighting(colours),
      EditorView.lineWrapping,
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "LLVM IR" }),
      // A dropped file is opened by the page, not inserted.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of((update) => this.notice(update)),
    ];
    this.view = new EditorView({ parent, state: EditorState.create({ doc: text, extensions }) });
  }

  /** Undo brings the old text back. */
  setText(text: string): void {
    if (text === this.known) return;
    this.known = text;
    clearTimeout(this.pending);
    // The arrow keys should step through what was opened.
    this.view.contentDOM.blur();
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({
      changes,
      selection: { anchor: 0 },
      scrollIntoView: true,
      annotations: fromOutside.of(true),
    });
  }

  /** Scrolls a line to the top, unless the user is at work or the text is short. */
  reveal(line: number): void {
    const { doc } = this.view.state;
    if (this.view.hasFocus || doc.lines < SHORT_TEXT) return;
    const { from } = doc.line(Math.min(line, doc.lines));
    this.view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "start" }) });
  }

  markError(error: CoreError | undefined): void {
    const { state } = this.view;
    const range = error?.location && rangeOf(state.doc, error.location);
    this.view.dispatch(
      setDiagnostics(state, range ? [{ ...range, severity: "error", message: error.cause }] : []),
    );
    // While the user types, the cursor stays in view instead.
    if (range && !this.view.hasFocus)
      this.view.dispatch({ effects: EditorView.scrollIntoView(range.from, { y: "center" }) });
  }

  /** Puts the cursor at a place, or else selects everything. */
  focus(at?: Location): void {
    const { doc } = this.view.state;
    const selection = at ? { anchor: rangeOf(doc, at).from } : { anchor: doc.length, head: 0 };
    this.view.dispatch({ selection, scrollIntoView: true });
    this.view.focus();
    this.awaitsPaste = !at;
  }

  private notice(update: ViewUpdate): void {
    if (!update.docChanged || update.transactions.some((change) => change.annotation(fromOutside))) return;
    const { from, to } = update.startState.selection.main;
    const isPaste = update.transactions.some((change) => change.isUserEvent("input.paste"));
    const report = isPaste && to - from === update.startState.doc.length ? "replaced" : "edited";
    if (report === "replaced" && this.awaitsPaste) this.view.contentDOM.blur();
    this.awaitsPaste = false;
    clearTimeout(this.pending);
    this.pending = setTimeout(() => {
      this.known = this.view.state.doc.toString();
      this.listener[report](this.known);
    }, PAUSE);
  }
}

/** The token at a location. The core counts characters, and JavaScript counts UTF-16 units. */
function rangeOf(doc: Text, location: Location): { from: number; to: number } {
  const line = doc.line(Math.min(location.line, doc.lines));
  const before = Array.from(line.text.slice(0, 2 * location.column)).slice(0, location.column - 1);
  const offset = before.join("").length;
  return { from: line.from + offset, to: line.from + offset + tokenAt(line.text, offset).text.length };
}
