// What the user has selected, or else the step's parts, diff and arithmetic.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isComparison } from "../../state/outline";
import type { Store } from "../../state/store";
import { Assumptions } from "./Assumptions";
import { Comparison } from "./Comparison";
import { DumpStep } from "./DumpStep";
import { Emission } from "./Emission";
import { Guide } from "./Guide";
import { NamePanel } from "./NamePanel";
import { Parts } from "./Parts";
import { Remarks } from "./Remarks";
import { Selected } from "./Selected";
import { StepFindings } from "./StepFindings";
import { LedgerTable, Listings } from "./tables";

export function Inspector({ store }: { store: Store }): JSX.Element | null {
  const shown = store.engine.painted.value;
  const selection = store.view.selection.value;
  // The panel stays from step to step, so that its parts do not flicker.
  const scrolled = useRef<HTMLDivElement | undefined>(undefined);
  useLayoutEffect(() => {
    scrolled.current?.scrollTo(0, 0);
    scrolled.current = undefined;
  }, [shown?.frame.step, shown?.within, shown?.frame.scene.change]);
  if (!shown) return null;
  // There is nothing to say of one block while the function has errors.
  const isExplained = !shown.outline.isGraphOnly;
  if (isExplained && store.view.name.value)
    return <NamePanel key={store.view.name.value} store={store} shown={shown} name={store.view.name.value} />;
  if (isExplained && selection) {
    const key = JSON.stringify("edge" in selection ? selection.edge : selection.block);
    return <Selected key={key} store={store} shown={shown} selection={selection} />;
  }
  const { account, emission } = shown.frame;
  const isOfDump = Boolean(shown.outline.timeline) && !shown.within;
  const edit = store.edits.listed.value?.find(({ step }) => step === shown.frame.step);
  const isChange = account?.diff.some((hunk) => hunk.lines.some(({ mark }) => mark && mark !== "subject"));
  return (
    <div class="inspector" onScroll={({ currentTarget }) => (scrolled.current = currentTarget)} tabIndex={0}>
      <Assumptions key={!account} list={shown.frame.assumptions} isOpen={!account} />
      {isComparison(shown.outline) && <Comparison store={store} outline={shown.outline} />}
      {isOfDump && account && <DumpStep store={store} />}
      {!shown.within && <StepFindings store={store} step={shown.frame.step} />}
      {emission && <Emission store={store} figures={emission} />}
      {isOfDump && <Remarks store={store} />}
      {!account && <Guide store={store} shown={shown} />}
      {edit && (
        <p>
          <button onClick={() => store.edits.remove(edit)}>Remove this edit</button>
        </p>
      )}
      {account?.hasParts && <Parts store={store} shown={shown} />}
      {account?.ledgers.map((ledger) => (
        <LedgerTable ledger={ledger} />
      ))}
      {account && account.diff.length > 0 && (
        <section>
          <h2>{emission ? "Diff of the machine code" : isChange ? "IR diff" : "IR, unchanged"}</h2>
          <Listings hunks={account.diff} />
        </section>
      )}
      {account?.diff.length === 0 && account.ledgers.length === 0 && (
        <p class="note">{isOfDump ? "The prints show no more of this step." : "No instruction changes."}</p>
      )}
    </div>
  );
}
