// Shown before the first step, when there is no diff yet.

import type { JSX } from "preact";
import { CodeLine } from "../Code";

const KEYS: [keys: string[], action: string][] = [
  [["←", "→"], "Previous and next step"],
  [["Home", "End"], "Start and last step"],
  [["↑", "↓", "⇧←", "⇧→"], "Pan, or drag or scroll"],
  [["+", "−"], "Zoom, or pinch or Ctrl+scroll"],
  [["F"], "Fit the whole graph"],
  [["Ctrl+Z"], "Undo a hand edit; redo with ⇧"],
];

export function Guide(): JSX.Element {
  return (
    <>
      <section class="guide">
        <h2>Reading the graph</h2>
        <p>
          A block's corner says how often it runs: <code class="name">×0.5</code> is once in two calls. With a
          profile it has a count.
        </p>
        <p>Click an edge or a block to see why it has its figure, and to edit it by hand.</p>
        <p class="heat-scale">
          cold <i /> hot
        </p>
        <div class="listing">
          <CodeLine text="added by the step" mark="added" />
          <CodeLine text="changed" mark="changed" />
          <CodeLine text="removed" mark="removed" />
          <CodeLine text="what the step is about" mark="subject" />
        </div>
      </section>
      <section>
        <h2>Keys</h2>
        <table>
          <tbody>
            {KEYS.map(([keys, action]) => (
              <tr>
                <th scope="row">{action}</th>
                <td>
                  {keys.map((key) => (
                    <kbd>{key}</kbd>
                  ))}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <section class="guide">
        <h2>Your own code</h2>
        <p>Open, paste or drop what one of these writes:</p>
        <pre>
          {"clang -O2 -S -emit-llvm \\\n  -fno-discard-value-names f.c\n\nrustc -O --emit=llvm-ir f.rs"}
        </pre>
      </section>
    </>
  );
}
