// What a dump's pass is for, and what came of checking ours against its print.

import type { JSX } from "preact";
import type { StepCheck } from "#core";
import type { Store } from "../../state/store";
import { VERDICT_ICONS } from "../CheckBar";
import { Prose } from "../Code";
import { figure } from "../controls";
import { Listings } from "./tables";

/** The list of steps has them all, but cuts their titles short. */
const MOST_DECISIONS = 8;

export function DumpStep({ store }: { store: Store }): JSX.Element | null {
  const { notes, step, check } = store.decisions;
  const note = notes.value?.steps[step.value];
  if (!note?.purpose) return null;
  return (
    <section class="dump-step">
      <h2>{note.title}</h2>
      <p>
        <Prose text={note.purpose} explains />
      </p>
      {check.value && <Verdict store={store} {...check.value} />}
    </section>
  );
}

function Verdict({ store, check, titles }: StepCheck & { store: Store }): JSX.Element {
  const { verdict, sentence, pass, note, parting } = check;
  const Icon = VERDICT_ICONS[verdict];
  return (
    <>
      <p class={`verdict ${verdict}`}>
        <Icon size={15} />
        <span>
          <Prose text={sentence} />
        </span>
      </p>
      {titles.length > 0 && (
        <ol>
          {titles.slice(0, MOST_DECISIONS).map((title, index) => (
            <li>
              <button class="link" onClick={() => store.decisions.enter(index + 1)}>
                <span>
                  <Prose text={title} />
                </span>
              </button>
            </li>
          ))}
        </ol>
      )}
      {titles.length > MOST_DECISIONS && (
        <p class="note">… and {figure(titles.length - MOST_DECISIONS)} more.</p>
      )}
      {parting && (
        <>
          <h3>LLVM has</h3>
          <Listings hunks={[parting.llvm]} />
          <h3>cfgscope has</h3>
          <Listings hunks={[parting.ours]} />
        </>
      )}
      {note && <p class="note">{note}</p>}
      {pass.includes("<") && (
        <p class="note">
          The dump does not print a pass's options.{" "}
          {verdict === "checked" ? "These give its result" : "These come nearest"}: <code>{pass}</code>
        </p>
      )}
    </>
  );
}
