// What became of each function from one file to the other.

import type { JSX } from "preact";
import type { Difference, Outline } from "#core";
import type { Store } from "../../state/store";
import { figure } from "../controls";
import { MOST_ROWS, Remainder } from "./tables";

const ORDER: Difference[] = ["changed", "added", "removed", "same"];

export function Comparison({ store, outline }: { store: Store; outline: Outline }): JSX.Element {
  const differences = outline.timeline?.differences ?? [];
  const groups = ORDER.map((difference) => ({
    difference,
    names: outline.functions.filter((_, index) => differences[index] === difference).map(({ name }) => name),
  }));
  return (
    <section class="comparison" aria-label="Comparison">
      <h2>The two {store.document.program.value ? "builds" : "files"}</h2>
      <dl>
        {groups.map(({ difference, names }) => (
          <>
            <dt>
              {figure(names.length)} {difference}
            </dt>
            <dd>
              {names.slice(0, MOST_ROWS).map((name) => (
                <button
                  class="link"
                  aria-current={name === store.view.functionName.value}
                  onClick={() => store.choices.chooseFunction(name)}
                >
                  <code>{store.survey.demangled.value.get(name) ?? name}</code>
                </button>
              ))}
              <Remainder total={names.length} noun="more function" />
            </dd>
          </>
        ))}
      </dl>
    </section>
  );
}
