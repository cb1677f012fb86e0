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
import { History, WeightHistory } from "./histories";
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
  const histories = (
    <>
      <WeightHistory store={store} shown={shown} block={spot.block} step={step} />
      {"block" in selection && <History store={store} shown={shown} thing={{ block: selection.block }} />}
    </>
  );
  // The user has gone along a history to a step that lacks the block.
  if (!inspection) return <div class="inspector">{histories}</div>;
  const { source, header } = inspection;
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
          <Prose text={answer} explains />
        </p>
        {source && <p class="note">From {source}</p>}
        <p class="ways">
          {"edge" in selection && (
            <button onClick={() => store.navigator.visit(selection.edge.from)}>Go to its source</button>
          )}
          {"edge" in selection && (
            <button onClick={() => store.navigator.visit(selection.edge.to)}>Follow it</button>
          )}
          {header && (
            <button onClick={() => store.navigator.foldLoop(header.id)}>
              Fold the loop <Prose text={header.text} />
            </button>
          )}
        </p>
        {outline.timeline ? null : side === "before" ? (
          <p class="note">Edits apply to the function after the step. Go back one step to edit this.</p>
        ) : "edge" in selection ? (
          <EdgeEdits store={store} shown={shown} edge={selection.edge} />
        ) : (
          <BlockEdits store={store} shown={shown} selection={selection} inspection={inspection} />
        )}
      </section>
      {outline.timeline && histories}
      {trials.length > 0 && <Trials trials={trials} />}
      {ledgers.map((ledger) => (
        <LedgerTable ledger={ledger} />
      ))}
      {"block" in selection && (
        <Exits store={store} picture={frame.scene[side] ?? frame.scene.after} block={selection.block} />
      )}
      {!outline.timeline && histories}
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
                  <Prose text={why} explains />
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
  const exits = picture.edgesOf(block, "from");
  if (exits.length === 0) return null;
  const select = (position: number): void => {
    const edge = edgeAt(picture, position);
    store.select(edge && { edge });
  };
  return (
    <section class="exits">
      <h2>Its edges</h2>
      {exits.slice(0, MOST_ROWS).map(({ index, label, why, to }) => (
        <button class="link" title={why} onClick={() => select(index)}>
          {label} → %{picture.blocks.at(to).title}
        </button>
      ))}
      <Remainder total={exits.length} noun="more edge" />
    </section>
  );
}
