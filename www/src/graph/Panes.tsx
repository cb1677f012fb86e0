// The pictures of a step. The panes are sized and the camera placed first, so that each is drawn only once.

import { batch, untracked, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Shown } from "../state/engine";
import type { Store } from "../state/store";
import { isStacked, roomOn } from "./arrangement";
import { direct, seek } from "./directing";
import { foresee } from "./framing";
import type { Size } from "./geometry";
import { Overview } from "./Overview";
import { Pane } from "./Pane";

/** It tells the core how much room there is, before the first picture is asked for. */
export function Panes({ store }: { store: Store }): JSX.Element {
  const [box, stage] = [useRef<HTMLDivElement>(null), useSignal<Size>({ width: 0, height: 0 })];
  const [shown, isWall, view] = [
    store.engine.shown.value,
    store.presenter.isOn.value,
    store.view.panes.value,
  ];
  const measure = (): void => {
    const { clientWidth: width = 0, clientHeight: height = 0 } = box.current ?? {};
    if (width === 0 || height === 0) return;
    if (width !== stage.peek().width || height !== stage.peek().height) stage.value = { width, height };
    const isWall = store.presenter.isOn.peek();
    store.view.camera.suit(isWall);
    const room = roomOn(
      { width, height },
      store.view.camera.readingScale,
      store.view.panes.peek() === "both",
    );
    store.engine.showOn({ room, isWall });
  };
  useLayoutEffect(measure, [isWall, view]);
  useLayoutEffect(() => {
    const resizes = new ResizeObserver(measure);
    if (box.current) resizes.observe(box.current);
    return () => resizes.disconnect();
  }, [store]);
  return (
    <div class="pictures" ref={box}>
      {shown && !store.awaitsProgram.value && <Pictures store={store} shown={shown} stage={stage.value} />}
    </div>
  );
}

function functionOf({ document, outline }: Shown): string {
  return `${document} ${outline.chosen}`;
}

function Pictures({ store, shown, stage }: { store: Store; shown: Shown; stage: Size }): JSX.Element {
  const [{ frame }, { engine }, { camera }] = [shown, store, store.view];
  const { before, style, neighbourhood } = frame.scene;
  const view = before ? store.view.panes.value : "after";
  const hasOverview = neighbourhood?.overview.some(({ isShown }) => !isShown);
  const stacks = view === "both" && isStacked(stage, shown, camera.largestScale);
  const framed = useSignal<Shown | undefined>(undefined);
  const last = framed.value && functionOf(framed.value) === functionOf(shown) ? framed.value : undefined;

  // What the next step will bring into view is built while the user reads this one.
  const early = useSignal<Set<number> | undefined>(undefined);
  useLayoutEffect(
    () =>
      engine.coming.subscribe((scene) => scene && (early.value = untracked(() => foresee(camera, scene)))),
    [engine],
  );

  const arrangement = [view, stacks, stage, hasOverview, functionOf(shown), camera.readingScale];
  useLayoutEffect(() => camera.measure(), arrangement);
  const placedFor = useRef<unknown[]>([]);
  useLayoutEffect(() => {
    const occasion = [shown, camera.size.peek(), camera.readingScale];
    if (occasion.every((part, index) => part === placedFor.current[index])) return;
    const isOtherScreen = placedFor.current[2] !== camera.readingScale;
    placedFor.current = occasion;
    batch(() => {
      const previous = camera.viewpoint();
      direct(store, shown, isOtherScreen ? undefined : last);
      if (framed.peek() === shown) return;
      camera.startPicture(previous);
      [framed.value, early.value] = [shown, undefined];
    });
  }, [shown, camera.size.value, ...arrangement]);
  const sought = store.view.sought.value;
  const isSeeking = sought !== undefined && !engine.isBusy.value;
  useLayoutEffect(() => {
    if (!isSeeking) return;
    seek(camera, frame.scene, sought);
    store.view.seek(undefined);
  }, [sought, isSeeking]);
  useLayoutEffect(() => {
    // A task that is queued from an animation frame runs once that frame is painted.
    requestAnimationFrame(() =>
      setTimeout(() => {
        performance.mark("cfgscope:drawn", { detail: { coreMilliseconds: frame.milliseconds } });
        engine.markPainted();
      }),
    );
  }, [frame]);

  const drawn = last?.frame.scene;
  const shared = { early: early.value, store, isWhole: !hasOverview };
  return (
    <>
      <div class={`panes ${style} ${stacks ? "stacked" : ""}`} key={functionOf(shown)}>
        {before && view !== "after" && (
          <Pane
            key="before"
            caption="Before"
            picture={drawn?.before}
            isMain={view === "before"}
            {...shared}
          />
        )}
        {view !== "before" && (
          <Pane key="after" caption={before ? "After" : "Start"} picture={drawn?.after} isMain {...shared} />
        )}
      </div>
      {hasOverview && <Overview store={store} />}
    </>
  );
}
