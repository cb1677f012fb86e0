// The centre: the step's reason above the pictures.

import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { Panes } from "../graph/Panes";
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

function Progress({ store: { engine } }: Props): JSX.Element {
  return (
    <>
      <div class={engine.isSlow.value ? "progress busy" : "progress"} />
      {engine.isSlow.value && (
        <div class="working">
          {engine.activity.value}… <button onClick={() => engine.cancel()}>Cancel</button>
        </div>
      )}
    </>
  );
}
