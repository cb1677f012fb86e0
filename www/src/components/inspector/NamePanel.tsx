// A value or a global that the user has clicked: its definition and its uses.

import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Mention } from "#core";
import type { Shown } from "../../state/engine";
import type { Store } from "../../state/store";
import { isMangled } from "../../state/survey";
import { Code, Prose } from "../Code";
import { counted, IconButton } from "../controls";
import { useAnswer } from "../useAnswer";
import { History } from "./histories";
import { Remainder } from "./tables";
import { Trace } from "./Trace";

export function NamePanel({
  store,
  shown,
  name,
}: {
  store: Store;
  shown: Shown;
  name: string;
}): JSX.Element | null {
  const { step } = shown.frame;
  const earlier = Math.max(0, step - 1);
  // What a step removes is still in the picture before it.
  const [first, second] = store.view.selection.value?.side === "before" ? [earlier, step] : [step, earlier];
  const report = useAnswer(
    store,
    async (api) => (await api.lookUp(first, name)) ?? (await api.lookUp(second, name)) ?? null,
    [shown.outline, first, second],
  );
  const symbol = report?.name.slice(1).replaceAll('"', "") ?? "";
  const readable = useAnswer(store, (api) => (isMangled(symbol) ? api.demangle([symbol]) : undefined), [
    symbol,
  ])?.[0];
  const label = report?.thing && "block" in report.thing ? report.thing.block : undefined;
  useEffect(() => {
    if (label !== undefined) store.navigator.visit(label);
    else if (report === null) store.view.select(store.view.selection.peek());
  }, [report]);
  if (!report || label !== undefined) return null;

  const view = ({ block, place, text }: Mention): JSX.Element => (
    <button
      class="mention"
      disabled={block === undefined}
      onClick={() => store.navigator.reveal(block ?? 0, name)}
    >
      <small>{place}</small> <Code text={text} lit={report.name} />
    </button>
  );
  return (
    <div class="inspector">
      <section>
        <h2>
          <span>
            <Prose text={report.name} />
          </span>
          <IconButton
            icon={X}
            label="Deselect"
            shortcut="Esc"
            onClick={() => store.navigator.select(undefined)}
          />
        </h2>
        {readable && (
          <p class="answer">
            <code>{readable}</code>
          </p>
        )}
        {report.definition && view(report.definition)}
        <Trace frames={report.source} />
      </section>
      <section aria-label="Uses">
        <h2>{counted(report.total, "use")}</h2>
        {report.uses.map(view)}
        <Remainder total={report.total} noun="more use" />
      </section>
      {report.thing && <History store={store} shown={shown} thing={report.thing} />}
    </div>
  );
}
