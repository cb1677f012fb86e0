// What the steps did to a block, a value or a branch. Each row leads to its step.

import { batch } from "@preact/signals";
import type { JSX } from "preact";
import type { Happening, Thing } from "#core";
import type { Shown } from "../../state/engine";
import { stepCount } from "../../state/outline";
import { blockSelection, selectedBlock } from "../../state/selection";
import type { Store } from "../../state/store";
import { Prose } from "../Code";
import { useAnswer } from "../useAnswer";
import { MOST_ROWS, Remainder } from "./tables";

interface Props {
  store: Store;
  shown: Shown;
}

const WORDS: Record<Happening, string> = {
  given: "already there",
  made: "made",
  changed: "changed",
  removed: "removed",
  considered: "considered",
};

/** The selection stays, so that the user can go down the list. */
export function goAlongWithSelection({ view, navigator }: Store, step: number): void {
  const [block, name] = [selectedBlock(view.selection.value), view.name.value];
  batch(() => {
    view.goAlong(step);
    if (block === undefined) return;
    view.select(blockSelection(block), name);
    navigator.reveal(block, name);
  });
}

function StepLink({ store, shown, step, title }: Props & { step: number; title: string }): JSX.Element {
  return (
    <button
      class="link"
      aria-current={step === shown.frame.step}
      onClick={() => goAlongWithSelection(store, step)}
    >
      <Prose text={title} />
    </button>
  );
}

export function History({ thing, ...props }: Props & { thing: Thing }): JSX.Element | null {
  const { outline } = props.shown;
  const history = useAnswer(
    props.store,
    async (api) => {
      const events = await api.history(thing);
      return { events, titles: await api.titles(events.slice(0, MOST_ROWS).map(({ step }) => step)) };
    },
    [outline, JSON.stringify(thing)],
  );
  if (!history || stepCount(outline) === 0) return null;
  return (
    <section aria-label="History">
      <h2>Its history</h2>
      <ol class="history">
        {history.events.slice(0, MOST_ROWS).map(({ step, happening }, index) => (
          <li>
            <StepLink {...props} step={step} title={history.titles[index] ?? ""} />{" "}
            <small>{WORDS[happening]}</small>
          </li>
        ))}
      </ol>
      <Remainder total={history.events.length} noun="more step" />
    </section>
  );
}

export function WeightHistory({
  block,
  step,
  ...props
}: Props & { block: number; step: number }): JSX.Element | null {
  const { outline } = props.shown;
  const rows = useAnswer(props.store, (api) => api.weightHistory(step, block), [outline, block]);
  if (!rows || rows.length < (outline.timeline ? 1 : 2)) return null;
  return (
    <section aria-label="Weight history">
      <h2>Weight history</h2>
      <ol class="history weights">
        {rows.map(({ step, title, event, isAlarming, shares }) => (
          <li class={isAlarming ? "alarming" : ""}>
            <StepLink {...props} step={step} title={title} /> {event}
            <div>
              {shares.map(([name, share]) => (
                <span>
                  <Prose text={name} /> {share}
                </span>
              ))}
            </div>
          </li>
        ))}
      </ol>
      {rows.some(({ event }) => event.includes("lacks")) && (
        <p class="note">
          Each print numbers its metadata anew, so no node is taken from another. With{" "}
          <code>-print-module-scope</code> every print has its own.
        </p>
      )}
    </section>
  );
}
