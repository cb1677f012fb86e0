// The samples, grouped by pass, with a search.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { counted } from "../components/controls";
import { Palette } from "../components/dialogs/Palette";
import { useAnswer } from "../components/useAnswer";
import type { Store } from "../state/store";
import { SAMPLES, type Listed } from "./shipped";

const PASSES = [...new Set(SAMPLES.map(({ pass }) => pass))];

/** Those that have every word in their title or pass. If there are none, the comment counts too. */
function matching(query: string): Listed[] {
  const words = query.toLowerCase().split(/\s+/);
  const having = (text: (sample: Listed) => string): Listed[] =>
    SAMPLES.filter((sample) => words.every((word) => text(sample).toLowerCase().includes(word)));
  const named = having(({ title, pass }) => `${title} ${pass}`);
  return named.length > 0 ? named : having(({ title, passes, about }) => `${title} ${passes} ${about}`);
}

export function SampleList({ store }: { store: Store }): JSX.Element {
  const [query, only] = [useSignal(""), useSignal<string | undefined>(undefined)];
  const known = useAnswer(store, (api) => api.passes(), []);
  const found = matching(query.value);
  const samples = found.filter(({ pass }) => pass === (only.value ?? pass));
  const { name, source } = store.document.content.value;
  const isOpen = ({ title, text }: Listed): boolean => title === name && text === source.text;
  const pick = (sample: Listed): void => {
    store.workbench.closeDialog();
    store.opener.openSample(sample);
  };
  return (
    <Palette
      key={only.value}
      label="A pass, or words of a title"
      query={query}
      items={samples}
      first={samples.findIndex(isOpen)}
      likeliest={samples.findIndex(({ title }) => title.toLowerCase() === query.value.toLowerCase())}
      onPick={pick}
      groupOf={({ pass }) => pass}
      heading={(pass) => (
        <>
          <code>{pass}</code> <small>{known?.find(({ name }) => name === pass)?.summary}</small>
        </>
      )}
      view={(sample) => (
        <div class="sample-row" title={sample.about}>
          <b class={isOpen(sample) ? "open" : ""}>{sample.title}</b> <small>{sample.about}</small>
        </div>
      )}
    >
      <div class="sample-passes" role="group" aria-label="Only one pass">
        {PASSES.map((pass) => (
          <button
            aria-pressed={pass === only.value}
            onClick={() => (only.value = pass === only.value ? undefined : pass)}
          >
            {pass} <small>{found.filter((sample) => sample.pass === pass).length}</small>
          </button>
        ))}
      </div>
      <small aria-live="polite">
        {samples.length > 0 ? counted(samples.length, "sample") : "No sample matches."}
      </small>
    </Palette>
  );
}
