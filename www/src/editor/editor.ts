// CodeMirror, as both editors have it. This module is loaded when one is first shown.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import type { CoreError, Location } from "#core";
import { NARROW } from "../screens";

/** In lines. */
const SHORT_TEXT = 50;

/** What differs between IR and source. */
export interface Dialect {
  label: string;
  extensions: Extension;
  /** Typing pauses this long, in milliseconds, before the page is told. */
  pause: number;
  /** Of the one that starts at `offset`. */
  tokenLength(line: string, offset: number): number;
}

type Fault = CoreError & { endColumn?: number };

export interface Listener {
  edited(text: string): void;
  /** A paste took the place of everything. */
  replaced(text: string): void;
  /** The editor has nothing of its own left to undo or redo. */
  undo(): void;
  redo(): void;
}

export class Editor {
  readonly view: EditorView;
  /** Whether the page selected everything for the user to paste over. */
  private awaitsPaste = false;
  private readonly extensions: Extension[];
  private pending: number | undefined;
  /** The text that the rest of the page knows, and which of the page's texts that is. */
  private known = { text: "", key: "" };

  constructor(
    parent: HTMLElement,
    private readonly dialect: Dialect,
    private readonly listener: Listener,
  ) {
    const passOn = (action: "undo" | "redo") => (): boolean => {
      this.flush();
      listener[action]();
      return true;
    };
    this.extensions = [
      dialect.extensions,
      history(),
      highlightSelectionMatches(),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      keymap.of([
        { key: "Mod-z", run: passOn("undo"), shift: passOn("redo") },
        { key: "Mod-y", run: passOn("redo") },
      ]),
      EditorView.contentAttributes.of({ "aria-label": dialect.label }),
      // A dropped file is opened by the page, not inserted.
      EditorView.domEventHandlers({
        drop: (event) => Boolean(event.dataTransfer?.files.length),
        blur: () => this.flush(),
      }),
      EditorView.updateListener.of((update) => this.notice(update)),
    ];
    this.view = new EditorView({ parent, state: EditorState.create({ extensions: this.extensions }) });
  }

  /** The editor's own history is of one text, so it starts anew with any that comes from outside. */
  show(text: string, key: string): void {
    if (text === this.known.text && key === this.known.key) return;
    this.forgetPending();
    // The arrow keys should step through what was opened.
    if (text !== this.known.text && key !== this.known.key) this.view.contentDOM.blur();
    const selection = text === this.known.text ? this.view.state.selection : undefined;
    this.known = { text, key };
    this.view.setState(EditorState.create({ doc: text, selection, extensions: this.extensions }));
  }

  /** Scrolls a line to the top, unless the user is at work or the text is short. */
  reveal(line: number): void {
    const { doc } = this.view.state;
    if (this.view.hasFocus || doc.lines < SHORT_TEXT) return;
    const { from } = doc.line(Math.min(line, doc.lines));
    this.view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "start" }) });
  }

  markFaults(errors: Fault[], warnings: Fault[]): void {
    const { state } = this.view;
    const marks = (faults: Fault[], severity: Diagnostic["severity"]): Diagnostic[] =>
      faults.flatMap(({ cause, location, endColumn }) =>
        location ? [{ ...this.rangeOf(location, endColumn), severity, message: cause }] : [],
      );
    const [first] = marks(errors, "error");
    this.view.dispatch(setDiagnostics(state, [...marks(errors, "error"), ...marks(warnings, "warning")]));
    // While the user types, the cursor stays in view instead. Below the graph, the editor would scroll that away.
    if (first && !this.view.hasFocus && !matchMedia(NARROW).matches)
      this.view.dispatch({ effects: EditorView.scrollIntoView(first.from, { y: "center" }) });
  }

  /** Puts the cursor at a place, or else selects everything. */
  focus(at?: Location): void {
    const { doc } = this.view.state;
    const selection = at ? { anchor: this.rangeOf(at).from } : { anchor: doc.length, head: 0 };
    this.view.focus();
    this.view.dispatch({ selection, scrollIntoView: true });
    this.awaitsPaste = !at;
  }

  private notice(update: ViewUpdate): void {
    if (!update.docChanged) return;
    const { from, to } = update.startState.selection.main;
    const isPaste = update.transactions.some((change) => change.isUserEvent("input.paste"));
    const [isReplaced, wasAwaited] = [
      isPaste && to - from === update.startState.doc.length,
      this.awaitsPaste,
    ];
    this.awaitsPaste = false;
    if (!isReplaced) {
      clearTimeout(this.pending);
      this.pending = setTimeout(() => this.flush(), this.dialect.pause);
      return;
    }
    // What was typed just before belongs to the text that is left.
    this.flush(update.startState);
    this.known.text = update.state.doc.toString();
    this.listener.replaced(this.known.text);
    if (wasAwaited) this.view.contentDOM.blur();
  }

  private flush({ doc } = this.view.state): void {
    if (this.pending === undefined) return;
    this.forgetPending();
    this.known.text = doc.toString();
    this.listener.edited(this.known.text);
  }

  private forgetPending(): void {
    clearTimeout(this.pending);
    this.pending = undefined;
  }

  /** The token at a location, unless an end is given. Columns count characters, and JavaScript counts UTF-16 units. */
  private rangeOf(location: Location, endColumn?: number): { from: number; to: number } {
    const { doc } = this.view.state;
    const line = doc.line(Math.min(location.line, doc.lines));
    const offsetOf = (column: number): number =>
      Array.from(line.text.slice(0, 2 * column))
        .slice(0, column - 1)
        .join("").length;
    // What is missing at the end of a line is shown on its last character.
    const start = Math.max(0, Math.min(offsetOf(location.column), line.length - 1));
    const end =
      endColumn === undefined ? start + this.dialect.tokenLength(line.text, start) : offsetOf(endColumn);
    return { from: line.from + start, to: line.from + end };
  }
}
