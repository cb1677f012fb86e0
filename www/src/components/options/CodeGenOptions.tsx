// CodeGenPrepare's flags, and the work that its two modes take.

import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Effort, Outline } from "#core";
import { hasPass } from "../../state/outline";
import type { Store } from "../../state/store";
import { counted, figure } from "../controls";
import { useAnswer } from "../useAnswer";

/** Above this many blocks, running the pass twice more would hold up the steps. */
const COMPARED_UNASKED = 1000;

const SWITCHES = [
  ["-fast-isel", "Split a branch on 'and' or 'or', as llc does under -fast-isel"],
  ["-bypass-slow-division", "Try a narrow division first, as llc -O2 does"],
] as const;

export function CodeGenOptions({ store }: { store: Store }): JSX.Element | null {
  const outline = useComputed(() => store.engine.shown.value?.outline).value;
  return outline && hasPass(outline, "codegenprepare") ? <Options store={store} outline={outline} /> : null;
}

function Options({ store, outline }: { store: Store; outline: Outline }): JSX.Element {
  const targets = useAnswer(store, (api) => api.targets(), []) ?? [];
  const setLimit = (input: HTMLInputElement): void => {
    if (input.reportValidity())
      store.choices.setFlag("-cgpp-huge-func", input.value ? String(input.valueAsNumber) : false);
  };
  return (
    <section class="codegen" aria-label="CodeGenPrepare">
      <h2>CodeGenPrepare</h2>
      <label>
        Target
        <select
          onChange={({ currentTarget }) => store.choices.setFlag("-mtriple", currentTarget.value || false)}
        >
          <option value="" selected={!store.choices.flag("-mtriple")}>
            The module's
          </option>
          {targets.map(({ label, triple }) => (
            <option value={triple} selected={store.choices.flag("-mtriple") === triple}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <label title="-cgpp-huge-func: in a function with more blocks, later rounds visit only those in FreshBBs">
        Huge above
        <input
          type="number"
          min={0}
          max={1e9}
          key={store.choices.flag("-cgpp-huge-func")}
          defaultValue={store.choices.flag("-cgpp-huge-func")}
          placeholder="10000"
          onChange={({ currentTarget }) => setLimit(currentTarget)}
        />
        blocks
      </label>
      {SWITCHES.map(([flag, meaning]) => (
        <label title={meaning}>
          <input
            type="checkbox"
            checked={store.choices.flag(flag) !== undefined}
            onChange={({ currentTarget }) => store.choices.setFlag(flag, currentTarget.checked)}
          />
          <code>{flag}</code>
        </label>
      ))}
      <Visits store={store} outline={outline} />
    </section>
  );
}

function Visits({ store, outline }: { store: Store; outline: Outline }): JSX.Element | null {
  const asked = useSignal<Outline | undefined>(undefined);
  const isWanted =
    asked.value === outline || (outline.functions[outline.chosen]?.blocks ?? 0) <= COMPARED_UNASKED;
  const modes = useAnswer(store, (api) => (isWanted ? api.modes() : undefined), [outline, isWanted]);
  if (!isWanted) return <button onClick={() => (asked.value = outline)}>Compare the two modes</button>;
  if (!modes) return null;
  const most = Math.max(total(modes.ordinary), total(modes.huge));
  return (
    <table class="visits" aria-label="Block visits">
      <caption>Block visits</caption>
      <tbody>
        <Mode name="Ordinary" effort={modes.ordinary} most={most} isCurrent={!modes.isHuge} />
        <Mode name="Huge" effort={modes.huge} most={most} isCurrent={modes.isHuge} />
      </tbody>
    </table>
  );
}

function total({ visits }: Effort): number {
  return visits.reduce((sum, round) => sum + round, 0);
}

interface ModeProps {
  name: string;
  effort: Effort;
  most: number;
  isCurrent: boolean;
}

/** Of more rounds, the bar shows no divisions. */
const MOST_DIVISIONS = 12;

function Mode({ name, effort, most, isCurrent }: ModeProps): JSX.Element {
  const parts = effort.visits.length > MOST_DIVISIONS ? [total(effort)] : effort.visits;
  return (
    <tr aria-current={isCurrent} title={`${counted(effort.visits.length, "round")}: ${parts.join(" + ")}`}>
      <th scope="row">{name}</th>
      <td class="bar">
        {parts.map((visits) => (
          <i style={{ width: `${(100 * visits) / most}%` }} />
        ))}
      </td>
      <td>
        {effort.isAbridged && "over "}
        {figure(total(effort))}
      </td>
    </tr>
  );
}
