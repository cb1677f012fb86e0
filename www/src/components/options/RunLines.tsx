// The pipelines that the file's `; RUN:` lines ask for.

import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { RunLine } from "#core";
import { runComments } from "../../state/pipeline";
import type { Store } from "../../state/store";
import { useAnswer } from "../useAnswer";

function spelled({ passes, flags, lacking }: RunLine): string {
  return [passes, ...flags, lacking.length > 0 ? `(lacks ${lacking.join(", ")})` : ""].join(" ").trim();
}

export function RunLines({ store }: { store: Store }): JSX.Element | null {
  const text = store.document.text;
  const comments = useComputed(() => runComments(text.value)).value;
  const lines = useAnswer(store, (api) => (comments ? api.runLines(comments) : undefined), [comments]) ?? [];
  const { passes, flags } = store.document.choice.value;
  const isTimeline = useComputed(() => Boolean(store.engine.painted.value?.outline.timeline)).value;
  const picked = useSignal(0);
  if (lines.length === 0 || isTimeline) return null;
  const isRunning = (line: RunLine | undefined): boolean =>
    line?.passes === passes && line.flags.join() === flags.join();
  // Lines may differ only in what we lack.
  const chosen = isRunning(lines[picked.value]) ? picked.value : lines.findIndex(isRunning);
  const choose = (index: number): void => {
    const line = lines[index];
    picked.value = index;
    if (line) store.choices.tryPasses({ passes: line.passes, flags: line.flags });
  };
  const lacking = lines[chosen]?.lacking ?? [];
  return (
    <>
      <select
        aria-label="RUN line"
        value={chosen}
        onChange={({ currentTarget }) => choose(Number(currentTarget.value))}
      >
        {chosen < 0 && <option value={-1}>Follow a RUN line…</option>}
        {lines.map((line, index) => (
          <option value={index}>RUN: {spelled(line)}</option>
        ))}
      </select>
      {lacking.length > 0 && (
        <p class="note">
          This RUN line has <code>{lacking.join(", ")}</code>, which cfgscope lacks, so LLVM's result may
          differ.
        </p>
      )}
    </>
  );
}
