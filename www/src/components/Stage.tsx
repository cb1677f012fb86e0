// The centre: the step's reason above the pictures.

import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Camera } from "../graph/camera";
import { follow, reveal } from "../graph/framing";
import { Pane } from "../graph/Pane";
import type { Shown } from "../state/engine";
import { stepCount } from "../state/outline";
import type { Store } from "../state/store";
import { Prose } from "./Code";
import { counted, IconButton } from "./controls";
import { ErrorNotice, OptnoneNotice, SetAsideNotice } from "./notices";
import { ViewControls } from "./ViewControls";

interface Props {
  store: Store;
  camera: Camera;
}

export function Stage({ store, camera }: Props): JSX.Element {
  const shown = store.engine.shown.value;
  const [step, last] = shown ? [shown.frame.step, stepCount(shown.outline)] : [0, 0];
  return (
    <main class="stage">
      <div class="reason">
        <div class="stepper">
          <IconButton
            icon={ChevronLeft}
            label="Previous step"
            shortcut="←"
            disabled={step === 0}
            onClick={() => store.stepBy(-1)}
          />
          <span>
            {step} / {last}
          </span>
          <IconButton
            icon={ChevronRight}
            label="Next step"
            shortcut="→"
            disabled={step === last}
            onClick={() => store.stepBy(1)}
          />
        </div>
        <p role="status">
          <Prose text={shown ? (shown.frame.account?.reason ?? introduction(shown)) : "Loading…"} />
        </p>
        <Progress store={store} />
      </div>
      {shown?.outline.isSkipped && <OptnoneNotice store={store} />}
      <SetAsideNotice store={store} />
      {shown && <Panes store={store} camera={camera} shown={shown} />}
      <ErrorNotice store={store} />
      {shown && <ViewControls store={store} camera={camera} frame={shown.frame} />}
    </main>
  );
}

function introduction({ outline, frame }: Shown): string {
  const steps = stepCount(outline);
  const start = `The function as it was read, with ${counted(frame.scene.after.blocks.length, "block")}.`;
  if (outline.isSkipped) return `${start} It is optnone, so the passes were skipped.`;
  return steps > 0
    ? `${start} Press → to walk through ${counted(steps, "step")}.`
    : `${start} The passes find nothing to decide.`;
}

function Progress({ store }: { store: Store }): JSX.Element {
  return <div class={store.engine.isBusy.value ? "progress busy" : "progress"} />;
}

function Panes({ store, camera, shown }: Props & { shown: Shown }): JSX.Element {
  const { frame, outline, document } = shown;
  const { before, after, style } = frame.scene;
  const view = before ? store.view.value : "after";
  const subject = `${document} ${outline.chosen} ${style}`;
  const lastSubject = useRef("");

  // Before the browser paints, so that the first frame already shows the change.
  useLayoutEffect(() => {
    camera.measure();
    follow(camera, frame.scene, lastSubject.current !== subject);
    lastSubject.current = subject;
  }, [frame, view, store.tab.value]);
  const [sought, isBusy] = [store.sought.value, store.engine.isBusy.value];
  useLayoutEffect(() => {
    const block = sought && !isBusy && after.blocks.find(({ id }) => id === sought.block);
    if (block) reveal(camera, after, block);
    if (!isBusy) store.sought.value = undefined;
  }, [sought, isBusy]);
  useLayoutEffect(() => {
    // A task that is queued from an animation frame runs once that frame is painted.
    requestAnimationFrame(() =>
      setTimeout(() =>
        performance.mark("cfgscope:drawn", { detail: { coreMilliseconds: frame.milliseconds } }),
      ),
    );
  }, [frame]);

  const shared = {
    camera,
    selection: store.selection,
    onSelect: store.select.bind(store),
    replayed: store.runner.replayed.value,
  };
  return (
    <div class={`panes ${style}`}>
      {before && view !== "after" && <Pane key="before" caption="Before" picture={before} {...shared} />}
      {view !== "before" && (
        <Pane key="after" caption={before ? "After" : "Start"} picture={after} {...shared} />
      )}
    </div>
  );
}
