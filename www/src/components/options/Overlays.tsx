import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import type { Overlay } from "#core";
import { showsMachineCode } from "../../state/outline";
import type { Store } from "../../state/store";

const OVERLAYS: [Overlay, name: string, meaning: string][] = [
  ["dominators", "Dominators", "A curve from each block's immediate dominator"],
  ["loops", "Loops", "Each block's place in the loop nest: header, latch, preheader, exit"],
  ["critical", "Critical edges", "From a block with several successors to one with several predecessors"],
  ["memory", "Memory SSA", "Memory's definitions, uses and phis, without alias analysis"],
  ["copies", "Phi copies", "The copy that each phi implies on each edge, and where it can stand"],
  ["source", "Source lines", "Each block's lines of source, in place of its IR"],
  ["details", "All operands", "Implicit operands, register masks, live-ins, and debug and CFI lines"],
];

const ONLY_IN_IR: Overlay[] = ["memory", "copies"];

export function Overlays({ store }: { store: Store }): JSX.Element {
  const overlays = useComputed(() => store.view.lens.value.overlays).value;
  const isMachineCode = useComputed(() => showsMachineCode(store.engine.painted.value)).value;
  const applies = (overlay: Overlay): boolean =>
    isMachineCode ? !ONLY_IN_IR.includes(overlay) : overlay !== "details";
  const toggle = (overlay: Overlay): void =>
    store.view.look({
      overlays: OVERLAYS.map(([each]) => each).filter(
        (each) => overlays.includes(each) !== (each === overlay),
      ),
    });
  return (
    <section class="chips" aria-label="Overlays">
      <h2>Overlays</h2>
      <div>
        {OVERLAYS.filter(([overlay]) => applies(overlay) || overlays.includes(overlay)).map(
          ([overlay, name, meaning]) => (
            <button
              class={`topic-${overlay}`}
              aria-pressed={overlays.includes(overlay)}
              title={meaning}
              onClick={() => toggle(overlay)}
            >
              {name}
            </button>
          ),
        )}
      </div>
    </section>
  );
}
