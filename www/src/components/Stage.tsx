// The centre: the step's reason above the pictures.

import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { follow, reveal } from "../graph/framing";
import { Pane } from "../graph/Pane";
import type { Shown } from "../state/engine";
import { stepCount } from "../state/outline";
import type { Store } from "../state/store";
import { Prose } from "./Code";
import { counted, IconButton } from "./controls";
import { ErrorNotice, Notices } from "./notices";

interface Props {
  store: Store;
}

export function Stage({ store, notices }: Props & { notices?: ComponentChildren }): JSX.Element {
  const shown = store.engine.shown.value;
  const [step, last] = shown ? [shown.frame.step, stepCount(shown.outline)] : [0, 0];
  const hasFailed = store.engine.sourceError.value ?? store.complaint.value;
  return (
    <>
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
        <p role="status" tabIndex={0}>
          <Prose
            explains
            text={
              shown
                ? (shown.frame.account?.reason ?? introduction(shown))
                : hasFailed
                  ? "There is no graph to show."
                  : "Loading…"
            }
          />
        </p>
        <Progress store={store} />
      </div>
      {notices}
      <Notices store={store} />
      {shown ? <Panes store={store} shown={shown} /> : <div class="panes" />}
      <ErrorNotice store={store} />
    </>
  );
}

function introduction({ outline, frame, lens: { folds } }: Shown): string {
  const [steps, { timeline, origin }] = [stepCount(outline), outline];
  const isFolded = folds.cold || folds.near !== undefined || folds.loops.length > 0;
  const size = isFolded ? "partly folded" : `with ${counted(frame.scene.after.blocks.length, "block")}`;
  const start = `The function ${timeline?.start ?? origin?.moment ?? "as it was read"}, ${size}.`;
  if (outline.isSkipped) return `${start} It is optnone, so the passes were skipped.`;
  if (timeline?.isComparison)
    return `${start} ${steps > 0 ? "Press → for the other file's." : "The other file has the same one, or none."}`;
  if (timeline)
    return steps > 0
      ? `${start} Press → to walk through the ${counted(steps, "change")} that the dump shows.`
      : `${start} No pass in the dump changes it.`;
  if (outline.passes.length === 0) return start;
  return steps > 0
    ? `${start} Press → to walk through ${counted(steps, "step")}.`
    : `${start} The passes find nothing to decide.`;
}

/** The style sheet keeps quick work from showing. */
function Progress({ store: { engine } }: Props): JSX.Element {
  return (
    <>
      <div class={engine.isBusy.value ? "progress busy" : "progress"} />
      {engine.isBusy.value && (
        <div class="working">
          {engine.activity.value}… <button onClick={() => engine.cancel()}>Cancel</button>
        </div>
      )}
    </>
  );
}

function Panes({ store, shown }: Props & { shown: Shown }): JSX.Element {
  const [{ frame, outline, document, lens }, { camera }] = [shown, store];
  const { before, after, style } = frame.scene;
  const view = before ? store.view.value : "after";
  const subject = `${document} ${outline.chosen} ${style} ${JSON.stringify(lens.folds)} ${store.presenter.isOn.value}`;
  const last = useRef<{ subject: string; shown: Shown } | undefined>(undefined);

  // Before the browser paints, so that the first frame already shows the change.
  useLayoutEffect(() => {
    camera.measure();
    // A profile is opened for its counts, and not for the step that happens to be its last.
    const isOverview = typeof store.wish.peek().step !== "number";
    const isFresh = last.current?.subject !== subject || (isOverview && last.current.shown.outline !== outline);
    // Selecting may resize the pane, which must not lead away from the selection.
    const keepsView = !isFresh && last.current?.shown === shown && store.selection.peek() !== undefined;
    follow(camera, isOverview || keepsView ? { ...frame.scene, focus: [] } : frame.scene, isFresh);
    last.current = { subject, shown };
    if (store.viewpoint && document === store.wish.peek().document) {
      camera.lookAt(store.viewpoint.x, store.viewpoint.y, store.viewpoint.scale);
      [camera.isZoomedByHand, store.viewpoint] = [true, undefined];
    }
  }, [frame, view, store.tab.value, subject, store.hasSidebar.value, camera.size.value]);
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

  return (
    <div class={`panes ${style}`} key={`${document} ${outline.chosen}`}>
      {before && view !== "after" && (
        <Pane key="before" caption="Before" picture={before} store={store} isMain={view === "before"} />
      )}
      {view !== "before" && (
        <Pane key="after" caption={before ? "After" : "Start"} picture={after} store={store} isMain />
      )}
    </div>
  );
}
