// A change to the graph, unfolded into its repairs. The one that is open is marked alone in the pictures.

import { useComputed, useSignal } from "@preact/signals";
import { ChevronDown, ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import type { Part } from "#core";
import type { Shown } from "../../state/engine";
import type { Store } from "../../state/store";
import { Prose } from "../Code";
import { useAnswer } from "../useAnswer";
import { Listings } from "./tables";

const NAMES: Record<Part, string> = {
  blocks: "Blocks",
  edges: "Edges",
  phis: "Phis",
  dominators: "Dominators",
  loops: "Loops",
  memory: "Memory SSA",
  probabilities: "Probabilities",
};

/** In a larger function, working out the parts would hold up the next step. */
const MOST_BLOCKS_UNASKED = 1000;

export function Parts({ store, shown: { frame, outline } }: { store: Store; shown: Shown }): JSX.Element {
  const open = useComputed(() => store.view.lens.value.part).value;
  const askedAt = useSignal<number | undefined>(undefined);
  const isWanted = frame.scene.blocks <= MOST_BLOCKS_UNASKED || askedAt.value === frame.step;
  const repairs = useAnswer(store, (api) => (isWanted ? api.parts(frame.step) : undefined), [
    outline,
    frame.step,
    isWanted,
  ]);
  const unfold = (part: Part): void => {
    askedAt.value = frame.step;
    store.view.look({ part: part === open ? undefined : part });
  };
  return (
    <section class="parts">
      <h2>Part by part</h2>
      {(Object.keys(NAMES) as Part[]).map((part) => {
        const repair = repairs?.find((repair) => repair.part === part);
        const Chevron = part === open ? ChevronDown : ChevronRight;
        return (
          <div>
            <button
              aria-expanded={part === open}
              class={repair?.hunks.length ? "" : "idle"}
              onClick={() => unfold(part)}
            >
              <Chevron size={14} />
              <b>{NAMES[part]}</b>
              <span>{repair && <Prose text={repair.summary} />}</span>
            </button>
            {part === open && repair && <Listings hunks={repair.hunks} />}
          </div>
        );
      })}
    </section>
  );
}
