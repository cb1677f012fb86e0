// What is wrong in the text, each with a link to its place.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { CoreError } from "#core";
import type { Store } from "../state/store";
import { Prose } from "./Code";
import { counted } from "./controls";
import { Notice } from "./Notice";

interface Props {
  store: Store;
  faults: (CoreError & { file?: string })[];
  showsLines?: boolean;
}

export function Faults({ store, faults, showsLines = false }: Props): JSX.Element {
  return (
    <>
      {faults.map(({ cause, location: at, file }) => (
        <div class="fault">
          {at && (
            <button class="link" onClick={() => store.workbench.focusEditor({ ...at, file })}>
              {file !== undefined && store.lines.files.value.length > 1 ? `${file}, line` : "Line"} {at.line},
              column {at.column}:
            </button>
          )}{" "}
          <Prose text={cause} />
          {at?.excerpt && showsLines && <pre tabIndex={0}>{at.excerpt}</pre>}
        </div>
      ))}
    </>
  );
}

export function Warnings({ store }: { store: Store }): JSX.Element | null {
  const dismissed = useSignal("");
  // A program's own are underlined in its editor, and those of its IR are not the user's to mend.
  const isOfText = !store.engine.sourceError.value && !store.document.program.value;
  const warnings = (isOfText && store.current.value?.outline.warnings) || [];
  const signature = JSON.stringify([store.document.serial.value, warnings.map(({ cause }) => cause)]);
  if (warnings.length === 0 || signature === dismissed.value) return null;
  return (
    <Notice actions={{ Dismiss: () => (dismissed.value = signature) }}>
      <section class="warnings" aria-label="Warnings">
        <b>{counted(warnings.length, "warning")}.</b> The passes run all the same.
        <Faults store={store} faults={warnings} />
      </section>
    </Notice>
  );
}
