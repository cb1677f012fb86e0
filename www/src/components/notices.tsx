import { CircleAlert, Info } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Address } from "../sharing/address";
import type { Store } from "../state/store";
import { Prose } from "./Code";
import { counted } from "./controls";

export function ErrorNotice({ store }: { store: Store }): JSX.Element | null {
  const { sourceError, pipelineError, profileError, shown } = store.engine;
  const complaint =
    store.complaint.value === undefined ? undefined : { cause: store.complaint.value, location: undefined };
  const elsewhere = store.survey.figures.value.find(({ error }) => error?.location)?.error;
  const error = complaint ?? sourceError.value ?? pipelineError.value ?? profileError.value ?? elsewhere;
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
        <Prose
          text={at || complaint ? error.cause : error.cause.charAt(0).toUpperCase() + error.cause.slice(1)}
        />
        {at && <pre tabIndex={0}>{at.excerpt}</pre>}
        {error === sourceError.value && shown.value && <small>The picture is the last good one.</small>}
      </div>
      {complaint && <button onClick={() => (store.complaint.value = undefined)}>Dismiss</button>}
    </div>
  );
}

function Notice({
  children,
  actions,
}: {
  children: ComponentChildren;
  actions: Record<string, () => unknown>;
}): JSX.Element {
  return (
    <div class="notice">
      <Info size={18} />
      <div>{children}</div>
      {Object.entries(actions).map(([label, act]) => (
        <button onClick={act}>{label}</button>
      ))}
    </div>
  );
}

export function Notices({ store }: { store: Store }): JSX.Element {
  const [{ shown, mishap }, { setAside }] = [store.engine, store.history];
  const outline = shown.value?.outline;
  return (
    <>
      {mishap.value && (
        <Notice actions={{ Dismiss: () => (mishap.value = undefined) }}>{mishap.value}</Notice>
      )}
      {outline?.isSkipped && (
        <Notice actions={{ "Run anyway": () => store.runOnOptnone() }}>
          Like <code>opt</code>, cfgscope skipped the passes on this <code>optnone</code> function. Clang adds
          that attribute at <code>-O0</code>.
        </Notice>
      )}
      {setAside.value > 0 && (
        <Notice actions={{ "Go back": () => store.undo(), Dismiss: () => (setAside.value = 0) }}>
          {counted(setAside.value, "hand edit")} belonged to other steps, and went with them.
        </Notice>
      )}
      {outline?.origin && (
        <Notice actions={{ "Back to the timeline": () => store.returnToTimeline() }}>
          These are cfgscope's own passes, on the function {outline.origin.moment}.
        </Notice>
      )}
    </>
  );
}

export function DraftNotices({ address }: { address: Address }): JSX.Element {
  const { drafts } = address;
  const waiting = drafts.waiting.value;
  return (
    <>
      {waiting && (
        <Notice
          actions={{
            "Open my draft": () => address.resumeDraft(),
            "Replace it with this": () => drafts.replace(),
          }}
        >
          Your own draft, <b>{waiting.name}</b>, is kept as it was.
        </Notice>
      )}
      {drafts.warning.value && (
        <Notice actions={{ Dismiss: () => (drafts.warning.value = undefined) }}>
          {drafts.warning.value}
        </Notice>
      )}
    </>
  );
}
