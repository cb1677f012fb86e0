// What a dump's pass is for, and what came of checking ours against its print.

import type { JSX } from "preact";
import type { Check } from "#core";
import type { Store } from "../../state/store";
import { VERDICT_ICONS } from "../CheckBar";
import { Prose } from "../Code";
import { Listings } from "./tables";

export function DumpStep({ store: { decisions } }: { store: Store }): JSX.Element | null {
  const [note, check] = [decisions.notes.value?.steps[decisions.step.value], decisions.check.value?.check];
  if (!note?.purpose) return null;
  return (
    <section class="dump-step">
      <h2>{note.title}</h2>
      <p>
        <Prose text={note.purpose} explains />
      </p>
      {check && <Verdict check={check} />}
    </section>
  );
}

function Verdict({ check: { verdict, sentence, pass, note, parting } }: { check: Check }): JSX.Element {
  const Icon = VERDICT_ICONS[verdict];
  return (
    <>
      <p class={`verdict ${verdict}`}>
        <Icon size={15} />
        <span>
          <Prose text={sentence} />
        </span>
      </p>
      {pass.includes("<") && (
        <p class="note">
          The dump does not print a pass's options.{" "}
          {verdict === "checked" ? "These give its result" : "These come nearest"}: <code>{pass}</code>
        </p>
      )}
      {note && <p class="note">{note}</p>}
      {parting && (
        <>
          <h3>LLVM has</h3>
          <Listings hunks={[parting.llvm]} />
          <h3>cfgscope has</h3>
          <Listings hunks={[parting.ours]} />
        </>
      )}
    </>
  );
}
