// Every key, with what it does and the words that `?` lists it with.

import { isForControl, isTyping, releaseUsedControls } from "./focus";
import { fit } from "./graph/framing";
import type { Store } from "./state/store";

export const ZOOM_STEP = 1.4;
const PAN_STEP = 90;

interface Binding {
  /** As they are shown. */
  keys: string[];
  meaning: string;
  /** By `KeyboardEvent.key`. */
  actions: Record<string, (store: Store) => unknown>;
}

export function fitAll({ engine, camera }: Store): void {
  if (engine.shown.value) fit(camera, engine.shown.value.frame.scene);
}

const STEPPING: Binding[] = [
  {
    keys: ["←", "→"],
    meaning: "Previous and next step",
    actions: { ArrowLeft: (store) => store.stepBy(-1), ArrowRight: (store) => store.stepBy(1) },
  },
  {
    keys: ["PgUp", "PgDn"],
    meaning: "The same, from a clicker",
    actions: { PageUp: (store) => store.stepBy(-1), PageDown: (store) => store.stepBy(1) },
  },
  {
    keys: ["[", "]"],
    meaning: "Previous and next change of a step",
    actions: {
      "[": ({ viewer }) => viewer.changeBy(-1),
      "]": ({ viewer }) => viewer.changeBy(1),
      ",": ({ viewer }) => viewer.changeBy(-1),
      ".": ({ viewer }) => viewer.changeBy(1),
    },
  },
  {
    keys: ["Home", "End"],
    meaning: "Start and last step",
    actions: { Home: (store) => store.goTo(0), End: (store) => store.goTo(Infinity) },
  },
  {
    keys: ["Space"],
    meaning: "Play and pause",
    actions: { " ": (store) => store.presenter.togglePlaying() },
  },
];

const LOOKING: Binding[] = [
  {
    keys: ["↑", "↓", "⇧←", "⇧→"],
    meaning: "Pan",
    actions: {
      ArrowUp: ({ camera }) => camera.panBy(0, PAN_STEP),
      ArrowDown: ({ camera }) => camera.panBy(0, -PAN_STEP),
      "Shift+ArrowLeft": ({ camera }) => camera.panBy(PAN_STEP, 0),
      "Shift+ArrowRight": ({ camera }) => camera.panBy(-PAN_STEP, 0),
    },
  },
  {
    keys: ["+", "−"],
    meaning: "Zoom",
    actions: {
      "+": ({ camera }) => camera.zoomBy(ZOOM_STEP),
      "=": ({ camera }) => camera.zoomBy(ZOOM_STEP),
      "-": ({ camera }) => camera.zoomBy(1 / ZOOM_STEP),
    },
  },
  { keys: ["F"], meaning: "Fit the picture", actions: { f: fitAll, "0": fitAll } },
  {
    keys: ["N"],
    meaning: "Whole graph, or nearby only",
    actions: { n: ({ viewer }) => viewer.toggleScope() },
  },
  { keys: ["S"], meaning: "Shape, without code", actions: { s: ({ viewer }) => viewer.toggleShape() } },
];

const MOVING: Binding[] = [
  {
    keys: ["J", "K"],
    meaning: "Follow an edge forwards and back",
    actions: { j: ({ navigator }) => navigator.follow("to"), k: ({ navigator }) => navigator.follow("from") },
  },
  {
    keys: ["E"],
    meaning: "Select the block's next edge",
    actions: { e: ({ navigator }) => navigator.nextEdge() },
  },
  {
    keys: ["H"],
    meaning: "Go to the hottest block",
    actions: { h: ({ navigator }) => navigator.toHottest() },
  },
  {
    keys: ["L"],
    meaning: "Fold the next loop around the selection, or unfold",
    actions: { l: ({ navigator }) => navigator.foldSelectedLoop() },
  },
  {
    keys: ["C"],
    meaning: "Fold cold and unwind paths",
    actions: { c: ({ viewer }) => viewer.toggleCold() },
  },
  {
    keys: ["T"],
    meaning: "Keep only the hot path",
    actions: { t: ({ viewer }) => viewer.toggleHotPath() },
  },
];

const TOOLS: Binding[] = [
  {
    keys: ["/"],
    meaning: "Search blocks, values and text",
    actions: { "/": ({ dialog }) => (dialog.value = "search") },
  },
  {
    keys: ["G"],
    meaning: "Go to another function",
    actions: { g: ({ dialog }) => (dialog.value = "functions") },
  },
  { keys: ["P"], meaning: "Present", actions: { p: ({ presenter }) => presenter.toggle() } },
  {
    keys: ["Ctrl+Z"],
    meaning: "Undo a hand edit; redo with ⇧",
    actions: {
      "Control+z": (store) => store.undo(),
      "Control+Shift+z": (store) => store.redo(),
      "Control+y": (store) => store.redo(),
    },
  },
  {
    keys: ["Esc"],
    meaning: "Deselect, or stop presenting",
    actions: {
      Escape: (store) =>
        store.presenter.isOn.value && !store.selection.value
          ? store.presenter.toggle()
          : store.select(undefined),
    },
  },
  { keys: ["?"], meaning: "Show these keys", actions: { "?": ({ dialog }) => (dialog.value = "keys") } },
];

export const KEYS = { Steps: STEPPING, View: LOOKING, "Large graphs": MOVING, Tools: TOOLS };

export function listenForKeys(
  store: Store,
  target: EventTarget,
  kind: "page" | "player",
  signal: AbortSignal,
): void {
  const bindings = [...STEPPING, ...LOOKING, ...MOVING, ...(kind === "page" ? TOOLS : [])];
  const actions = new Map(bindings.flatMap(({ actions }) => Object.entries(actions)));
  const onKey = (event: KeyboardEvent): void => {
    const [control] = event.composedPath();
    if (isTyping(event)) {
      if (event.key === "Escape" && !event.defaultPrevented && !(event.target as Element).closest("dialog"))
        (event.target as HTMLElement).blur();
      return;
    }
    const [prefix, key] = [
      event.ctrlKey || event.metaKey ? "Control+" : "",
      event.key.length === 1 ? event.key.toLowerCase() : event.key,
    ];
    const action =
      (event.shiftKey ? actions.get(`${prefix}Shift+${key}`) : undefined) ?? actions.get(prefix + key);
    if (!action || event.altKey || (control instanceof Element && !prefix && isForControl(event, control)))
      return;
    event.preventDefault();
    action(store);
  };
  target.addEventListener("keydown", onKey as EventListener, { signal });
  releaseUsedControls(target, signal);
}
