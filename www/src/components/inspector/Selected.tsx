// The selected block or edge: why it has its figure, and what can be done to it.

import { Check, Minus, X } from "lucide-preact";
import type { JSX } from "preact";
import type { Trial } from "#core";
import type { Picture } from "../../graph/picture";
import type { Shown } from "../../state/engine";
import { edgeAt, sideOf, type Selection } from "../../state/selection";
import type { Store } from "../../state/store";
import { Prose } from "../Code";
import { IconButton } from "../controls";
import { useAnswer } from "../useAnswer";
import { BlockEdits, EdgeEdits } from "./HandEdits";
import { LedgerTable, Listings, MOST_ROWS, Remainder } from "./tables";

interface Props {
  store: Store;
  shown: Shown;
  selection: Selection;
}

const VERDICTS = { missed: X, fired: Check, unasked: Minus };

export function Selected({ store, shown, selection }: Props): JSX.Element | null {
  const { frame, outline } = shown;
  const side = sideOf(frame, selection, store.view.value !== "before");
  const step = frame.step - (side === "before" ? 1 : 0);
  const spot =
    "edge" in selection
      ? { block: selection.edge.from, edge: selection.edge.index }
      : { block: selection.block, edge: undefined };
  const inspection = useAnswer(store, (api) => api.inspect(step, spot), [outline, step]);
  if (!inspection) return null;
  const { title, answer, listing, trials, ledgers } = inspection.explanation;
  return (
    <div class="inspector">
      <section>
        <h2>
          <span>
            <Prose text={title} />
            {frame.scene.before && <small> {side} the step</small>}
          </span>
          <IconButton icon={X} label="Deselect" shortcut="Esc" onClick={() => store.select(undefined)} />
        </h2>
        <p class="answer">
          <Prose text={answer} />
        </p>
        {side === "before" ? (
          <p class="note">Edits apply to the function after the step. Go back one step to edit this.</p>
        ) : "edge" in selection ? (
          <EdgeEdits store={store} shown={shown} edge={selection.edge} />
        ) : (
          <BlockEdits store={store} shown={shown} selection={selection} inspection={inspection} />
        )}
      </section>
      {trials.length > 0 && <Trials trials={trials} />}
      {ledgers.map((ledger) => (
        <LedgerTable ledger={ledger} />
      ))}
      {"block" in selection && (
        <Exits store={store} picture={frame.scene[side] ?? frame.scene.after} block={selection.block} />
      )}
      {listing && (
        <section>
          <h2>Its whole text</h2>
          <Listings hunks={[listing]} />
        </section>
      )}
    </div>
  );
}

function Trials({ trials }: { trials: Trial[] }): JSX.Element {
  return (
    <section>
      <h2>Why this probability?</h2>
      <ol class="trials">
        {trials.map(({ rule, verdict, why }) => {
          const Icon = VERDICTS[verdict];
          return (
            <li class={verdict}>
              <Icon size={14} />
              <div>
                <b>{rule}</b>{" "}
                <small>{{ missed: "does not apply", fired: "decides", unasked: "not asked" }[verdict]}</small>
                <p>
                  <Prose text={why} />
                </p>
              </div>
            </li>
          );
        })}
      </ol>
    </section>
  );
}

function Exits({
  store,
  picture,
  block,
}: {
  store: Store;
  picture: Picture;
  block: number;
}): JSX.Element | null {
  const exits = [...picture.edges.entries()].filter(([, { from }]) => picture.blocks[from]?.id === block);
  if (exits.length === 0) return null;
  const select = (position: number): void => {
    const edge = edgeAt(picture, position);
    store.select(edge && { edge });
  };
  return (
    <section class="exits">
      <h2>Its edges</h2>
      {exits.slice(0, MOST_ROWS).map(([position, { label, to }]) => (
        <button class="link" title={label?.why} onClick={() => select(position)}>
          {label?.text} → %{picture.blocks[to]?.title}
        </button>
      ))}
      <Remainder total={exits.length} noun="more edge" />
    </section>
  );
}
