// The line drawings of a pane, from the back to the front.

import type { JSX } from "preact";
import type { Picture } from "#core";
import type { Window } from "./camera";
import { overlaps } from "./geometry";
import { blockBatches, dominatorArcs, edgeBatches, edgeLines } from "./paths";

interface Props {
  picture: Picture;
  window: Window;
}

export function Outlines({ picture, window }: Props): JSX.Element {
  const visible = picture.loops.filter(({ bounds }) => overlaps(window.area, bounds));
  return (
    <g>
      {visible.map(({ bounds, irreducible, depth }) => (
        <g class={`outline ${irreducible ? "irreducible" : ""} ${depth > 4 ? "deep" : ""}`}>
          <rect {...bounds} rx={10} />
          {window.detail === "code" && (
            <text x={bounds.x + 9} y={bounds.y + 14}>
              {irreducible ? "irreducible" : "loop"}
            </text>
          )}
        </g>
      ))}
    </g>
  );
}

/** A wide band under the edges at `positions`. */
export function Halo({
  picture,
  window,
  kind,
  positions,
}: Props & { kind: string; positions: number[] }): JSX.Element | null {
  const edges = positions.flatMap((position) => picture.edges[position] ?? []);
  return edges.length > 0 ? <path class={`halo ${kind}`} d={edgeLines(edges, window.area)} /> : null;
}

export function Edges({ picture, window }: Props): JSX.Element {
  const { area, detail } = window;
  const withRole = (role: string): number[] =>
    picture.edges.flatMap((edge, position) => (edge.role === role ? [position] : []));
  return (
    <g>
      {["critical", "tree"].map((role) => (
        <Halo picture={picture} window={window} kind={role} positions={withRole(role)} />
      ))}
      {edgeBatches(picture.edges, area, detail !== "shapes").map(({ heat, look, lines, heads }) => (
        <g key={`${look} ${heat}`} class={`edges ${look}`} style={{ "--heat": heat }}>
          <path d={lines} />
          <path class="heads" d={heads} />
        </g>
      ))}
    </g>
  );
}

export function FarBlocks({ picture, window }: Props): JSX.Element {
  const blocks = picture.blocks.filter((block) => overlaps(window.area, block));
  return (
    <g>
      {blockBatches(blocks).map(({ heat, look, lines }) => (
        <path key={`${look} ${heat}`} class={`far ${look}`} style={{ "--heat": heat }} d={lines} />
      ))}
    </g>
  );
}

export function DominatorTree({ picture, window }: Props): JSX.Element | null {
  const { lines, heads } = dominatorArcs(picture.blocks, window.area);
  if (!lines) return null;
  return (
    <g class="dominator-tree">
      <path d={lines} />
      <path class="heads" d={heads} />
    </g>
  );
}
