// A neighbourhood's minimap: the function from top to bottom, indented by its loops and coloured by heat.

import type { JSX } from "preact";
import type { Store } from "../state/store";

const DEEPEST = 4;

export function Overview({ store }: { store: Store }): JSX.Element {
  const rows = store.engine.painted.value?.frame.scene.neighbourhood?.overview ?? [];
  const isVeiled = store.view.veil.value !== "nothing";
  return (
    <div class={`overview ${isVeiled ? "veiled" : ""}`} role="img" aria-label="Minimap">
      {rows.map(({ block, name, depth, heat, isShown, isChanged }) => (
        <i
          class={`far ${isShown ? "shown" : ""} ${isChanged ? "touched" : ""}`}
          style={{ "--heat": heat, "--depth": Math.min(depth, DEEPEST) }}
          title={`%${name}`}
          onClick={() => store.navigator.visit(block)}
        />
      ))}
    </div>
  );
}
