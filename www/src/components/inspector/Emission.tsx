// What the order of machine blocks is worth: how much falls through, and the jumps that are taken most.

import type { JSX } from "preact";
import type { Emission as Figures } from "#core";
import type { Store } from "../../state/store";
import { Prose } from "../Code";

function percent(share: number): string {
  return share > 0 && share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`;
}

export function Emission({ store, figures }: { store: Store; figures: Figures }): JSX.Element | null {
  const { before, after, jumps } = figures;
  const isColumn = store.engine.painted.value?.frame.scene.style === "layout";
  if (after === undefined) return null;
  return (
    <section class="emission" aria-label="Layout">
      <h2>
        Fall-through
        <button class="link" onClick={() => store.viewer.toggleStyle("layout")}>
          {isColumn ? "Show the flow" : "Show the layout"}
        </button>
      </h2>
      <p class="note">The share of executed edges that take no jump.</p>
      {before !== undefined && <Share label="Before" share={before} />}
      <Share label={before === undefined ? "Now" : "After"} share={after} />
      {jumps.length > 0 && (
        <table aria-label="The hottest taken jumps">
          <thead>
            <tr>
              <th scope="col">Hottest taken jumps</th>
              <th scope="col">Taken</th>
              <th scope="col" title="Of all executed edges">
                Share
              </th>
            </tr>
          </thead>
          <tbody>
            {jumps.map(({ from, to, caption, share, edge }) => (
              <tr>
                <th scope="row">
                  <button class="link" onClick={() => store.navigator.revealEdge(...edge)}>
                    <span>
                      <Prose text={`%${from} → %${to}`} />
                    </span>
                  </button>
                </th>
                <td>{caption}</td>
                <td>{percent(share)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

function Share({ label, share }: { label: string; share: number }): JSX.Element {
  return (
    <p class="share">
      <span>{label}</span>
      <i style={{ "--share": share }} />
      <b>{percent(share)}</b>
    </p>
  );
}
