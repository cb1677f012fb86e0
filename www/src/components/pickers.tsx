// The choice of function, pipeline and sample.

import { useComputed, useSignal } from "@preact/signals";
import { ChevronDown } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { PassEntry } from "#core";
import { DEFAULT_PASSES, SAMPLES, type Sample } from "../state/samples";
import type { OwnText, Store } from "../state/store";
import { counted } from "./controls";

interface Props {
  store: Store;
}

const LONGEST_NAME = 90;

export function FunctionPicker({ store }: Props): JSX.Element {
  const outline = useComputed(() => store.engine.shown.value?.outline).value;
  const choose = (index: number): void => store.chooseFunction(outline?.functions[index]?.name ?? "");
  return (
    <label class="field function">
      <span>Function</span>
      <select onChange={({ currentTarget }) => choose(currentTarget.selectedIndex)}>
        {outline?.functions.map(({ name, blocks }, index) => (
          <option value={name} selected={index === outline.chosen}>
            {name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name} ·{" "}
            {counted(blocks, "block")}
          </option>
        ))}
      </select>
      <ChevronDown size={14} />
    </label>
  );
}

export function PipelinePicker({ store }: Props): JSX.Element {
  const passes = useComputed(() => store.wish.value.choice.passes).value;
  const known = useSignal<PassEntry[]>([]);
  useEffect(() => void store.engine.knownPasses().then((entries) => (known.value = entries)), [store]);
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
        <option>{DEFAULT_PASSES}</option>
        {known.value.map(({ name, summary }) => (
          <option value={name}>
            {name}: {summary}
          </option>
        ))}
      </select>
      <ChevronDown size={14} />
    </div>
  );
}

export function SamplePicker({ store }: Props): JSX.Element {
  const entries = [...store.kept.value, ...SAMPLES];
  const label = (entry: OwnText | Sample): string => ("name" in entry ? `Yours: ${entry.name}` : entry.title);
  const open = (entry: OwnText | Sample | undefined): void => {
    if (entry && "name" in entry) store.openText(entry);
    else if (entry) store.openSample(entry);
  };
  return (
    <label class="field sample">
      <span>Samples</span>
      <select
        value={label(store.opened.value)}
        onChange={({ currentTarget }) => open(entries[currentTarget.selectedIndex])}
      >
        {entries.map(label).map((text) => (
          <option key={text} value={text}>
            {text}
          </option>
        ))}
      </select>
      <ChevronDown size={14} />
    </label>
  );
}
