// The choice of function, pipeline and sample.

import { useComputed } from "@preact/signals";
import { ChevronDown } from "lucide-preact";
import type { JSX } from "preact";
import { DEFAULT_PASSES, GROUPS, SAMPLES, type Sample } from "../state/samples";
import type { OwnText, Store } from "../state/store";
import { counted } from "./controls";
import { useAnswer } from "./useAnswer";

interface Props {
  store: Store;
}

export function FunctionPicker({ store }: Props): JSX.Element {
  const outline = useComputed(() => store.engine.shown.value?.outline).value;
  const { name = "", blocks = 0 } = outline?.functions[outline.chosen] ?? {};
  const readable = store.survey.demangled.value.get(name) ?? name;
  return (
    <button
      class="field function"
      aria-haspopup="dialog"
      title={`${readable}: choose another (G)`}
      onClick={() => (store.dialog.value = "functions")}
    >
      <span>Function {outline && `· ${counted(blocks, "block")}`}</span> <b>{readable}</b>
      <ChevronDown size={14} />
    </button>
  );
}

export function PipelinePicker({ store }: Props): JSX.Element {
  const passes = useComputed(() => store.wish.value.choice.passes).value;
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
          defaultValue={passes}
          placeholder="none"
          spellcheck={false}
          aria-invalid={Boolean(store.engine.pipelineError.value)}
          onChange={({ currentTarget }) => store.choosePasses(currentTarget.value.trim())}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
        />
      </label>
      <select
        aria-label="Common pipelines"
        value={passes}
        onChange={({ currentTarget }) => store.choosePasses(currentTarget.value)}
      >
        <option value="">No passes, to edit by hand</option>
        <option>{DEFAULT_PASSES}</option>
        <option>loop-simplify,lcssa,break-crit-edges</option>
        <optgroup label="Run alone">{options("")}</optgroup>
        {passes && <optgroup label="Add at the end">{options(`${passes},`)}</optgroup>}
      </select>
      <ChevronDown size={14} />
    </div>
  );
}

export function SamplePicker({ store }: Props): JSX.Element {
  const label = (entry: OwnText | Sample): string => ("name" in entry ? `Yours: ${entry.name}` : entry.title);
  const open = (chosen: string): void => {
    const entry = [...store.kept.value, ...SAMPLES].find((entry) => label(entry) === chosen);
    if (entry && "name" in entry) void store.openText(entry);
    else if (entry) store.openSample(entry);
  };
  const options = (entries: (OwnText | Sample)[]): JSX.Element[] =>
    entries.map(label).map((text) => (
      <option key={text} value={text}>
        {text}
      </option>
    ));
  return (
    <div class="field sample">
      <span>Samples</span>
      <select
        aria-label="Samples"
        value={label(store.opened.value)}
        onChange={({ currentTarget }) => open(currentTarget.value)}
      >
        {options(store.kept.value)}
        {GROUPS.map((group) => (
          <optgroup key={group} label={group}>
            {options(SAMPLES.filter((sample) => sample.group === group))}
          </optgroup>
        ))}
      </select>
      <ChevronDown size={14} />
    </div>
  );
}
