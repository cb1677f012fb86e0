// The choice of function, pipeline and sample.

import { useComputed } from "@preact/signals";
import { ChevronDown } from "lucide-preact";
import type { JSX } from "preact";
import { DEFAULT_PASSES } from "../state/samples";
import type { Store } from "../state/store";
import { counted } from "./controls";
import { useAnswer } from "./useAnswer";

interface Props {
  store: Store;
}

const LATE_SIMPLIFYCFG =
  "simplifycfg<forward-switch-cond;switch-range-to-icmp;switch-to-arithmetic;switch-to-lookup;no-keep-loops;hoist-common-insts;sink-common-insts>";

export function FunctionPicker({ store }: Props): JSX.Element {
  const { engine, current } = store;
  const outline = useComputed(() => {
    const isLeftOver = !current.value;
    return isLeftOver && (engine.isSlow.value || engine.sourceError.value)
      ? undefined
      : engine.shown.value?.outline;
  }).value;
  const { name = engine.shown.peek() ? "Choose one" : "", blocks = 0 } =
    outline?.functions[outline.chosen] ?? {};
  const readable = store.survey.demangled.value.get(name) ?? name;
  return (
    <button
      class="field function"
      aria-haspopup="dialog"
      title={`${readable}: choose another (G)`}
      onClick={() => store.workbench.openDialog("functions")}
    >
      <span>Function {outline && `· ${counted(blocks, "block")}`}</span> <b>{readable}</b>
      <ChevronDown size={14} />
    </button>
  );
}

export function PipelinePicker({ store }: Props): JSX.Element {
  const passes = useComputed(() => store.document.choice.value.passes).value;
  const known = useAnswer(store, (api) => api.passes(), []) ?? [];
  const options = (before: string): JSX.Element[] =>
    known.map(({ name, summary }) => (
      <option value={before + name}>
        {name}: {summary}
      </option>
    ));
  return (
    <div class="field pipeline">
      <label>
        <span>Passes</span>
        <input
          type="text"
          key={passes}
          title={passes}
          defaultValue={passes}
          placeholder="none"
          spellcheck={false}
          aria-invalid={Boolean(store.engine.pipelineError.value)}
          onChange={({ currentTarget }) => void store.choices.choosePasses(currentTarget.value.trim())}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
        />
      </label>
      <select
        aria-label="Common pipelines"
        value={passes}
        onChange={({ currentTarget }) => void store.choices.choosePasses(currentTarget.value)}
      >
        <option value="">No passes, to edit by hand</option>
        <option>{DEFAULT_PASSES}</option>
        <option>loop-simplify,lcssa,break-crit-edges</option>
        <option value={LATE_SIMPLIFYCFG}>
          simplifycfg as late in -O2, with tables, hoisting and sinking
        </option>
        <optgroup label="Run alone">{options("")}</optgroup>
        {passes && <optgroup label="Add at the end">{options(`${passes},`)}</optgroup>}
      </select>
      <ChevronDown size={14} />
    </div>
  );
}

export function SamplePicker({ store }: Props): JSX.Element {
  const [{ isOwn }, { name }] = [store.document.identity.value, store.document.content.value];
  return (
    <button
      class="field sample"
      aria-label="Samples"
      aria-haspopup="dialog"
      title={`Open now: ${name}`}
      onClick={() => store.workbench.openDialog("samples")}
    >
      <span>Samples</span> <b>{isOwn ? `Yours: ${name}` : name}</b>
      <ChevronDown size={14} />
    </button>
  );
}
