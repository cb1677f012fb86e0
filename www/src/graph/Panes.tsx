// The pictures of a step. The panes are sized and the camera placed first, so that each is drawn only once.

import { batch, untracked, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Shown } from "../state/engine";
import type { Store } from "../state/store";
import { follow, foresee, reveal } from "./framing";
import { Pane } from "./Pane";

function functionOf({ document, outline }: Shown): string {
  return `${document} ${outline.chosen}`;
}

export function Panes({ store, shown }: { store: Store; shown: Shown }): JSX.Element {
  const [{ frame, outline, document, lens }, { camera, engine }] = [shown, store];
  const { before, after, style } = frame.scene;
  const view = before ? store.view.value : "after";
  const subject = `${functionOf(shown)} ${style} ${JSON.stringify(lens.folds)} ${store.presenter.isOn.value}`;
  const [framed, lastSubject] = [useSignal<Shown | undefined>(undefined), useRef("")];

  // What the next step will bring into view is built while the user reads this one.
  const early = useSignal<Set<number> | undefined>(undefined);
  useLayoutEffect(
    () =>
      engine.coming.subscribe((scene) => scene && (early.value = untracked(() => foresee(camera, scene)))),
    [engine],
  );

  const arrangement = [view, subject, store.tab.value, store.hasSidebar.value];
  useLayoutEffect(() => camera.measure(), arrangement);
  useLayoutEffect(() => {
    const last = framed.peek();
    // A profile is opened for its counts, and not for the step that happens to be its last.
    const isOverview = typeof store.wish.peek().step !== "number";
    const isFresh = lastSubject.current !== subject || (isOverview && last?.outline !== outline);
    // Selecting may resize the pane, which must not lead away from the selection.
    const keepsView = !isFresh && last === shown && store.selection.peek() !== undefined;
    batch(() => {
      const previous = camera.viewpoint();
      follow(camera, isOverview || keepsView ? { ...frame.scene, focus: [] } : frame.scene, isFresh);
      if (store.viewpoint && document === store.wish.peek().document) {
        camera.lookAt(store.viewpoint.x, store.viewpoint.y, store.viewpoint.scale);
        [camera.isZoomedByHand, store.viewpoint] = [true, undefined];
      }
      if (last !== shown) camera.startPicture(previous);
      [framed.value, lastSubject.current] = [shown, subject];
      if (last !== shown) early.value = undefined;
    });
  }, [shown, camera.size.value, ...arrangement]);
  const sought = store.sought.value;
  const isSeeking = sought !== undefined && !engine.isBusy.value;
  useLayoutEffect(() => {
    if (!isSeeking) return;
    const block = after.block(sought.block);
    if (block) reveal(camera, after, block);
    store.sought.value = undefined;
  }, [sought, isSeeking]);
  useLayoutEffect(() => {
    // A task that is queued from an animation frame runs once that frame is painted.
    requestAnimationFrame(() =>
      setTimeout(() => {
        performance.mark("cfgscope:drawn", { detail: { coreMilliseconds: frame.milliseconds } });
        engine.painted.value = engine.shown.peek();
      }),
    );
  }, [frame]);

  const drawn =
    framed.value && functionOf(framed.value) === functionOf(shown) ? framed.value.frame.scene : undefined;
  return (
    <div class={`panes ${style}`} key={functionOf(shown)}>
      {before && view !== "after" && (
        <Pane
          key="before"
          caption="Before"
          picture={drawn?.before}
          early={early.value}
          store={store}
          isMain={view === "before"}
        />
      )}
      {view !== "before" && (
        <Pane
          key="after"
          caption={before ? "After" : "Start"}
          picture={drawn?.after}
          early={early.value}
          store={store}
          isMain
        />
      )}
    </div>
  );
}
