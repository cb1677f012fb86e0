// The choice of which steps are listed.

import type { JSX } from "preact";
import type { Outline } from "#core";
import type { Filter } from "../state/steps";
import type { Store } from "../state/store";

const OWN_FILTERS: [Filter["kind"], string][] = [
  ["all", "All steps"],
  ["rewrites", "Rewrites only"],
  ["refusals", "Refusals only"],
];
const DUMP_FILTERS: [Filter["kind"], string][] = [
  ["all", "Changed the function"],
  ["graph", "Changed the graph"],
  ["weights", "Changed the weights"],
  ["idle", "All passes"],
];

export function FilterPicker({ store, outline }: { store: Store; outline: Outline }): JSX.Element {
  const [filter, notes] = [store.filter.current.value, store.decisions.notes.value];
  const hasSelection = store.view.selection.value && !store.engine.painted.value?.within;
  return (
    <select
      class="step-filter"
      aria-label="Steps to list"
      value={filter.kind === "block" ? "known" : filter.kind}
      onChange={({ currentTarget }) => void store.filter.choose(currentTarget.value as Filter["kind"])}
    >
      {(outline.timeline ? DUMP_FILTERS : OWN_FILTERS).map(([kind, label]) => (
        <option value={kind}>{label}</option>
      ))}
      {notes?.steps.some(({ isOurs }) => isOurs) && <option value="ours">Passes that cfgscope has</option>}
      {Boolean(notes?.remarks.length) && <option value="remarks">With LLVM's remarks</option>}
      {filter.kind === "block" && (
        <option value="known" disabled>
          Steps on {filter.name === undefined ? "one block" : `%${filter.name}`}
        </option>
      )}
      <option value="block" disabled={!hasSelection}>
        Steps on the selected block
      </option>
    </select>
  );
}
