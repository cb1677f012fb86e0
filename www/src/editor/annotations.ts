// What the editor of source shows of the picture: figures and odds beside the lines, and lines that are lit.
// They move with the text while it is edited.

import {
  EditorSelection,
  RangeSet,
  StateEffect,
  StateField,
  type Extension,
  type Range,
  type RangeValue,
  type SelectionRange,
} from "@codemirror/state";
import {
  Decoration,
  EditorView,
  gutter,
  GutterMarker,
  lineNumbers,
  type DecorationSet,
} from "@codemirror/view";
import type { SourceLine } from "#core";

const setFigures = StateEffect.define<RangeSet<GutterMarker>>();
const setLights = StateEffect.define<DecorationSet>();
const figures = following(setFigures);
const lights = following(setLights);

function following<Value extends RangeValue>(
  replacing: ReturnType<typeof StateEffect.define<RangeSet<Value>>>,
): StateField<RangeSet<Value>> {
  return StateField.define({
    create: () => RangeSet.empty as RangeSet<Value>,
    update: (ranges, { changes, effects }) =>
      effects.find((effect) => effect.is(replacing))?.value ?? ranges.map(changes),
  });
}

class Figures extends GutterMarker {
  constructor(
    private readonly line: SourceLine,
    private readonly meaning: string,
  ) {
    super();
  }

  override toDOM(): HTMLElement {
    const { figure, heat, odds, branches } = this.line;
    const part = (className: string, textContent: string, title: string): HTMLElement =>
      Object.assign(document.createElement("span"), { className, textContent, title });
    const whole = document.createElement("div");
    whole.style.setProperty("--heat", String(heat));
    whole.append(part("runs", figure, this.meaning), part("odds", odds, branches.join("\n")));
    return whole;
  }
}

export function annotations(onClick: (line: number) => void): Extension {
  const click = (view: EditorView, { from }: { from: number }): boolean => {
    onClick(view.state.doc.lineAt(from).number);
    return true;
  };
  return [
    figures,
    lights,
    EditorView.decorations.from(lights),
    EditorView.scrollHandler.of(scrollWithin),
    gutter({ class: "figures", markers: (view) => view.state.field(figures), domEventHandlers: { click } }),
    lineNumbers({ domEventHandlers: { click } }),
  ];
}

export function showFigures(view: EditorView, lines: SourceLine[], isCounted: boolean): void {
  const meaning = isCounted
    ? "How often this line ran"
    : "How often this line runs for each call, by LLVM's estimate";
  const markers = lines
    .filter(({ figure }) => figure)
    .map((line) => [line.line, new Figures(line, meaning)] as const);
  view.dispatch({ effects: setFigures.of(atLines(view, markers)) });
}

/** Each line gets a class. */
export function showLights(view: EditorView, lit: (readonly [line: number, light: string])[]): void {
  const decorations = lit.map(([line, light]) => [line, Decoration.line({ class: `lit-${light}` })] as const);
  view.dispatch({ effects: setLights.of(atLines(view, decorations)) });
}

/** Unless the user is typing. */
export function bringIntoView(view: EditorView, first: number, last: number): void {
  const { doc } = view.state;
  const startOf = (line: number): number => doc.line(Math.min(line, doc.lines)).from;
  // The editor measures the lines around a range's head, which is the first here.
  if (!isTyping(view))
    view.dispatch({
      effects: EditorView.scrollIntoView(EditorSelection.range(startOf(last), startOf(first))),
    });
}

/** As little as it takes. The editor's own way would scroll the page too, where the pane lies below the graph. */
function scrollWithin(view: EditorView, { from, to }: SelectionRange): boolean {
  if (isTyping(view)) return false;
  const [{ scrollDOM }, margin] = [view, 2 * view.defaultLineHeight];
  const least = view.lineBlockAt(to).bottom + margin - scrollDOM.clientHeight;
  scrollDOM.scrollTop = Math.min(view.lineBlockAt(from).top - margin, Math.max(scrollDOM.scrollTop, least));
  return true;
}

function isTyping(view: EditorView): boolean {
  return view.hasFocus && !view.state.readOnly;
}

function atLines<Value extends RangeValue>(
  { state: { doc } }: EditorView,
  values: (readonly [number, Value])[],
): RangeSet<Value> {
  const within = values.filter(([line]) => line <= doc.lines);
  const ranges: Range<Value>[] = within.map(([line, value]) => value.range(doc.line(line).from));
  return RangeSet.of(ranges, true);
}
