// What the audit has found at the step on show.

import type { JSX } from "preact";
import type { Store } from "../../state/store";
import { Prose } from "../Code";
import { MOST_ROWS, Remainder } from "./tables";

export function StepFindings({ store, step }: { store: Store; step: number }): JSX.Element | null {
  const findings = store.profiling.findings.value.get(step);
  if (!findings) return null;
  return (
    <section aria-label="Harm to the profile">
      <h2>
        Harm to the profile
        <button class="link" onClick={() => store.workbench.chooseTab("audit")}>
          All findings
        </button>
      </h2>
      <ol class="history">
        {findings.slice(0, MOST_ROWS).map((finding) => (
          <li class="harmed">
            <b class="harm">{finding.kind}</b> in{" "}
            <button class="link" onClick={() => store.navigator.showPlace(finding)}>
              %{finding.block}
            </button>
            : <Prose text={finding.sentence} />
          </li>
        ))}
      </ol>
      <Remainder total={findings.length} noun="more finding" />
    </section>
  );
}
