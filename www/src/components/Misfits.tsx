// Edits by hand that do not fit the function where they were made.

import { useSignal } from "@preact/signals";
import { Info } from "lucide-preact";
import type { JSX } from "preact";
import type { Listed } from "../state/edits";
import type { Store } from "../state/store";
import { Prose } from "./Code";
import { counted } from "./controls";

export function Misfits({ store }: { store: Store }): JSX.Element | null {
  const dismissed = useSignal("");
  const misfits = store.edits.listed.value?.filter(({ misfit }) => misfit) ?? [];
  const signature = JSON.stringify([
    store.document.serial.value,
    misfits.map(({ intervention }) => intervention),
  ]);
  if (misfits.length === 0 || signature === dismissed.value) return null;
  return (
    <section class="notice misfits" aria-label="Edits that do not fit">
      <Info size={18} />
      <div>
        {counted(misfits.length, "hand edit")} no longer{" "}
        {misfits.length === 1 ? "fits, and is" : "fit, and are"} kept aside.
        <ul>
          {misfits.map((listed) => (
            <Misfit store={store} listed={listed} />
          ))}
        </ul>
      </div>
      <button onClick={() => (dismissed.value = signature)}>Dismiss</button>
    </section>
  );
}

function Misfit({ store: { edits, view }, listed }: { store: Store; listed: Listed }): JSX.Element {
  const { title, misfit, intervention } = listed;
  const home = intervention.function === view.functionName.value ? "" : ` in @${intervention.function}`;
  return (
    <li>
      <Prose text={`${title}${home}, ${misfit?.place}. ${misfit?.cause} `} />
      {misfit?.nearest && (
        <button class="link" onClick={() => edits.move(listed)}>
          Make it {misfit.nearest.place}
        </button>
      )}{" "}
      <button class="link" onClick={() => edits.remove(listed)}>
        Discard it
      </button>
    </li>
  );
}
