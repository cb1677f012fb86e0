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
  const pick = (found: Hit | string): void => {
    store.workbench.closeDialog();
    if (typeof found === "string") void store.navigator.visitIn(found, text);
    else store.navigator.visit(found.block, found.value);
  };
  const view = (found: Hit | string): JSX.Element =>
    typeof found === "string" ? (
      <span class="grow">
        That line is in <code>{store.survey.demangled.value.get(found) ?? found}</code>
      </span>
    ) : (
      <>
        <span class="grow">
          {found.reading && <code>{found.reading} </code>}
          <Code text={found.line ?? `${found.name.slice(1)}:`} />
        </span>
        <span>{found.line ? `in ${found.name}` : "block"}</span>
      </>
    );
  return (
    <Palette
      label="A block, a value, file:line or any text"
      query={query}
      items={[...(hits?.elsewhere === undefined ? [] : [hits.elsewhere]), ...(hits?.list ?? [])]}
      onPick={pick}
      isStale={text !== "" && hits?.text !== text}
      view={view}
    >
      {hits && hits.elsewhere === undefined && (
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
