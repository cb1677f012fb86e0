import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Hit } from "#core";
import type { Store } from "../../state/store";
import { Code } from "../Code";
import { figure } from "../controls";
import { useAnswer } from "../useAnswer";
import { Palette } from "./Palette";

export function Search({ store }: { store: Store }): JSX.Element {
  const query = useSignal("");
  const [text, step] = [query.value.trim(), store.engine.shown.value?.frame.step ?? 0];
  const hits = useAnswer(
    store,
    (api) => (text ? api.search(step, text).then((hits) => ({ ...hits, text })) : undefined),
    [text, step],
  );
  const pick = ({ block, value }: Hit): void => {
    store.workbench.closeDialog();
    store.navigator.visit(block, value);
  };
  return (
    <Palette
      label="A block, a value or any text"
      query={query}
      items={hits?.list ?? []}
      onPick={pick}
      isStale={text !== "" && hits?.text !== text}
      view={({ name, line, reading }) => (
        <>
          <span class="grow">
            {reading && <code>{reading} </code>}
            <Code text={line ?? `${name.slice(1)}:`} />
          </span>
          <span>{line ? `in ${name}` : "block"}</span>
        </>
      )}
    >
      {hits && (
        <small>
          {hits.total > hits.list.length
            ? `The best ${hits.list.length} of ${figure(hits.total)} matches`
            : hits.total === 0
              ? "Nothing matches."
              : `${hits.total} found`}
        </small>
      )}
    </Palette>
  );
}
