// What is on show, as a workspace.

import type { Store } from "./store";
import { saveView, translated, type SavedView, type Workspace } from "./workspace";

/** As much of the view as can be said without the core. */
export function roughView({ view }: Store): SavedView {
  const target = view.target.peek();
  return typeof target === "object" && "saved" in target ? target.saved : translated(view.current());
}

/** Nothing if the picture is not of the document, or the user moves on meanwhile. */
export async function exactView({ engine, document, view, current }: Store): Promise<SavedView | undefined> {
  await engine.settled();
  const [shown, onScreen] = [current.peek(), view.current()];
  if (!shown) return undefined;
  const saved = await engine.ask((api) => saveView(api, shown.frame.step, shown.within?.bookmark, onScreen));
  return shown.document === document.serial.peek() ? saved : undefined;
}

/** For another screen and another release: it names the function on show. */
export async function sharedWorkspace(store: Store): Promise<Workspace> {
  const { engine, document } = store;
  const exact = await exactView(store);
  const content = document.content.peek();
  if (!exact) return { content, view: roughView(store) };
  // A smaller screen would draw a neighbourhood, which may not have the viewpoint's blocks.
  const isOnWhole = exact.viewpoint && exact.step && !engine.shown.peek()?.frame.scene.neighbourhood;
  return {
    content: { ...content, ...document.choosing({ functionName: store.view.functionName.peek() }) },
    view: isOnWhole ? { ...exact, scope: "whole" } : exact,
  };
}
