// The run's way through the function on show, block by block.

import { useSignal, useSignalEffect } from "@preact/signals";
import { Pause, Play, Route, StepBack, StepForward, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Replay as Path } from "#core";
import type { Store } from "../../state/store";
import { Prose } from "../Code";
import { figure, IconButton } from "../controls";

/** Milliseconds in each block. */
const PACE = 450;

export function Replay({ store }: { store: Store }): JSX.Element {
  const path = useSignal<Path | string | undefined>(undefined);
  const load = async (): Promise<void> => {
    path.value = "Retracing the run…";
    const answer = await store.engine.ask(async (api) => api.replay());
    if (answer && "refusal" in answer) path.value = `There is no replay: ${answer.refusal.cause}.`;
    else path.value = answer?.value.visits.length === 0 ? noVisit(answer.value) : answer?.value;
  };
  if (typeof path.value === "string") return <p class="note">{path.value}</p>;
  if (path.value) return <Player store={store} path={path.value} onClose={() => (path.value = undefined)} />;
  return (
    <button class="replay" onClick={() => void load()}>
      <Route size={15} /> Replay its path
    </button>
  );
}

function noVisit({ isCut }: Path): string {
  return isCut
    ? "This function was not called early enough to be replayed."
    : "The run never called this function.";
}

function Player({ store, path, onClose }: { store: Store; path: Path; onClose: () => void }): JSX.Element {
  const [position, isPlaying, last] = [useSignal(0), useSignal(false), path.visits.length - 1];
  useSignalEffect(() => {
    const visit = path.visits[position.value];
    store.runner.replayAt(visit);
    if (visit) store.navigator.bringIntoView(visit.block);
  });
  useSignalEffect(() => {
    if (position.value === last) isPlaying.value = false;
    const timer = isPlaying.value ? setTimeout(() => (position.value += 1), PACE) : undefined;
    return () => clearTimeout(timer);
  });
  useEffect(() => () => store.runner.replayAt(undefined), []);
  const toggle = (): void => {
    if (position.value === last) position.value = 0;
    isPlaying.value = !isPlaying.value;
  };
  const visit = path.visits[position.value];
  const name = store.engine.shown.value?.frame.scene.after.block(visit?.block)?.title;
  return (
    <div class="replay">
      <div>
        <IconButton
          icon={StepBack}
          label="Previous block"
          disabled={position.value === 0}
          onClick={() => (position.value -= 1)}
        />
        <IconButton
          icon={isPlaying.value ? Pause : Play}
          label={isPlaying.value ? "Pause" : "Play"}
          onClick={toggle}
        />
        <IconButton
          icon={StepForward}
          label="Next block"
          disabled={position.value === last}
          onClick={() => (position.value += 1)}
        />
        <input
          type="range"
          aria-label="Place in the path"
          max={last}
          value={position.value}
          onInput={({ currentTarget }) => (position.value = currentTarget.valueAsNumber)}
        />
        <IconButton icon={X} label="End the replay" onClick={onClose} />
      </div>
      <p class="note">
        Visit {figure(position.value + 1)} of {path.isCut && "the first "}
        {figure(last + 1)}
        {name && <Prose text={`: %${name}`} />}
        {visit && visit.depth > 1 && `, ${visit.depth} calls deep`}
      </p>
    </div>
  );
}
