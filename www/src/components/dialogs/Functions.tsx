import { signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Figures, FunctionEntry } from "#core";
import type { Store } from "../../state/store";
import { counted, figure, Segments } from "../controls";
import { Palette } from "./Palette";

const MOST_ROWS = 200;

/** It stays from one opening to the next. */
const order = signal<"blocks" | "heat" | "steps" | "text">("blocks");

export function Functions({ store }: { store: Store }): JSX.Element {
  const query = useSignal("");
  const { engine, survey } = store;
  const shown = store.current.value;
  const [outline, figures, demangled] = [
    shown?.outline,
    shown ? survey.figures.value : [],
    survey.demangled.value,
  ];
  const indexed = useIndex(store, !shown);
  const { own, traced } = store.compilation.result.value ?? {};
  const words = query.value.toLowerCase().split(/[\s@]+/);
  const rows = (outline?.functions ?? indexed)
    .map(({ name, blocks }, index) => ({
      name,
      blocks,
      text: -index,
      readable: demangled.get(name) ?? name,
      difference: outline?.timeline?.differences[index],
      isOwn: own?.includes(name) ?? true,
      // The passes on the others are printed when they are chosen.
      ...(outline?.timeline && traced?.includes(name) === false
        ? {}
        : { known: figures[index], steps: figures[index]?.steps }),
      heat: figures[index]?.heat,
    }))
    .filter(({ name, readable }) =>
      words.every((word) => `${name} ${readable}`.toLowerCase().includes(word)),
    );
  const hasCounts = figures.some(({ isCounted }) => isCounted);
  // A count and a frequency are not on one scale.
  const rank = (row: (typeof rows)[number]): number =>
    order.value === "heat" && hasCounts && !row.known?.isCounted ? -1 : (row[order.value] ?? -1);
  const standing = ({ name, isOwn }: (typeof rows)[number]): number =>
    name === query.value ? 2 : Number(isOwn);
  rows.sort((a, b) => standing(b) - standing(a) || rank(b) - rank(a));
  const waiting = survey.isGivenUp.value ? 0 : (outline?.functions.length ?? 0) - figures.length;
  const pick = ({ name }: { name: string }): void => {
    store.workbench.closeDialog();
    const isOnShow =
      shown && !engine.sourceError.value && !engine.isBusy.value && !engine.pipelineError.value;
    if (!isOnShow || name !== store.view.functionName.value) store.choices.chooseFunction(name);
  };
  return (
    <Palette
      label="Part of a name"
      query={query}
      items={rows.slice(0, MOST_ROWS)}
      onPick={pick}
      view={({ name, readable, blocks, difference, known, isOwn }) => (
        <>
          <code class="grow" title={name}>
            {readable}
          </code>
          {!isOwn && <span>library</span>}
          <span>{counted(blocks, "block")}</span>
          {!outline?.timeline && <span>{heat(known)}</span>}
          <span>{difference ?? (known?.error ? "invalid" : known && counted(known.steps, "step"))}</span>
        </>
      )}
    >
      <div class="row">
        <Segments
          label="Sort by"
          value={order.value}
          onChange={(chosen) => (order.value = chosen)}
          options={[
            ["blocks", "Size"],
            ...(outline?.timeline ? [] : [["heat", "Heat"] as ["heat", string]]),
            ["steps", "Steps"],
            ["text", "File order"],
          ]}
        />
        <small>
          {rows.length > MOST_ROWS
            ? `The first ${MOST_ROWS} of ${figure(rows.length)}`
            : counted(rows.length, "function")}
          {waiting > 0 && outline?.functions.length !== 1 && `; working out ${figure(waiting)} more`}
        </small>
      </div>
    </Palette>
  );
}

/** The functions of a text that has no picture, because it is slow, refused or cancelled. */
function useIndex({ engine, ir: text }: Store, isNeeded: boolean): FunctionEntry[] {
  const [functions, ir] = [useSignal<FunctionEntry[]>([]), text.value];
  useEffect(() => {
    if (!isNeeded || ir === undefined) return;
    void engine
      .askAside((api) => api.functionsOf(ir))
      .then((answer) => (functions.value = "value" in answer ? answer.value : []));
  }, [ir, isNeeded]);
  return functions.value;
}

/** Of its hottest block. */
function heat(known: Figures | undefined): string {
  if (known?.heat === undefined) return "";
  const short = known.heat.toLocaleString("en", {
    notation: known.heat < 1e15 ? "compact" : "scientific",
    maximumSignificantDigits: 3,
  });
  return known.isCounted ? `${short} runs` : `×${short}`;
}
