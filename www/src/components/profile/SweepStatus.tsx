// Why there is no table yet.

import type { JSX } from "preact";
import type { Sweep } from "../../state/sweep";
import { capitalised } from "../../text";

export function SweepStatus({ sweep, work }: { sweep: Sweep<unknown>; work: string }): JSX.Element | null {
  const state = sweep.state.value;
  switch (state?.is) {
    case "running":
      return (
        <p class="sweep">
          <progress aria-label={work} value={state.progress} />
          <button onClick={() => sweep.cancel()}>Cancel</button>
        </p>
      );
    case "cancelled":
      return (
        <p class="sweep">
          <span>Stopped before the end.</span>
          <button onClick={() => sweep.restart()}>Start again</button>
        </p>
      );
    case "refused":
      return <p class="note">{capitalised(state.refusal.cause)}.</p>;
    default:
      return null;
  }
}
