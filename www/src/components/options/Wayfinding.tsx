import { useComputed } from "@preact/signals";
import { Flame, Search } from "lucide-preact";
import type { JSX } from "preact";
import type { Store } from "../../state/store";

export function Wayfinding({ store }: { store: Store }): JSX.Element {
  const { navigator } = store;
  const { cold, near, loops } = useComputed(() => navigator.folds).value;
  return (
    <section class="chips wayfinding" aria-label="Find your way">
      <h2>Find your way</h2>
      <div>
        <button title="Search blocks, values and text (/)" onClick={() => (store.dialog.value = "search")}>
          <Search size={13} /> Search
        </button>
        <button title="Go to the block that runs most often (H)" onClick={() => void navigator.toHottest()}>
          <Flame size={13} /> Hottest
        </button>
        <button
          aria-pressed={cold}
          title="Fold cold and unwind paths (C)"
          onClick={() => navigator.fold({ cold: !cold })}
        >
          Fold cold
        </button>
        <button
          aria-pressed={near !== undefined}
          title="Show only the blocks around the selection, or around each change (N)"
          onClick={() => navigator.toggleNeighbourhood()}
        >
          Nearby only
        </button>
        {loops.length > 0 && <button onClick={() => navigator.fold({ loops: [] })}>Unfold loops</button>}
      </div>
    </section>
  );
}
