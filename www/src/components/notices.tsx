import { CircleAlert, Info } from "lucide-preact";
import type { JSX } from "preact";
import type { Store } from "../state/store";
import { Prose } from "./Code";
import { counted } from "./controls";

export function ErrorNotice({ store }: { store: Store }): JSX.Element | null {
  const { sourceError, pipelineError, profileError, shown } = store.engine;
  const error = sourceError.value ?? pipelineError.value ?? profileError.value;
  if (!error) return null;
  const at = error.location;
  return (
    <div class="notice error" role="alert">
      <CircleAlert size={18} />
      <div>
        {at && (
          <button class="link" onClick={() => store.focusEditor(at)}>
            Line {at.line}, column {at.column}:
          </button>
        )}{" "}
        <Prose text={at ? error.cause : error.cause.charAt(0).toUpperCase() + error.cause.slice(1)} />
        {at && <pre>{at.excerpt}</pre>}
        {sourceError.value && shown.value && <small>The picture is the last good one.</small>}
      </div>
    </div>
  );
}

export function SetAsideNotice({ store }: { store: Store }): JSX.Element | null {
  const { setAside } = store.history;
  if (setAside.value === 0) return null;
  return (
    <div class="notice">
      <Info size={18} />
      <div>{counted(setAside.value, "hand edit")} belonged to other steps, and went with them.</div>
      <button onClick={() => store.undo()}>Go back</button>
      <button onClick={() => (setAside.value = 0)}>Dismiss</button>
    </div>
  );
}

export function OptnoneNotice({ store }: { store: Store }): JSX.Element {
  return (
    <div class="notice">
      <Info size={18} />
      <div>
        Like <code>opt</code>, cfgscope skipped the passes on this <code>optnone</code> function. Clang adds
        that attribute at <code>-O0</code>.
      </div>
      <button onClick={() => store.runOnOptnone()}>Run anyway</button>
    </div>
  );
}
