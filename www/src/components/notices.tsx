import { CircleAlert } from "lucide-preact";
import type { JSX } from "preact";
import type { Store } from "../state/store";
import type { Topic, Workbench } from "../state/workbench";
import { Prose } from "./Code";
import { Misfits } from "./Misfits";
import { Notice } from "./Notice";

export function ErrorNotice({ store }: { store: Store }): JSX.Element | null {
  const { sourceError, pipelineError, profileError, shown } = store.engine;
  if (store.workbench.stalled.value.length > 0 && !store.workbench.dialog.value)
    return <Stalled workbench={store.workbench} />;
  const isOfDocument = store.current.value !== undefined;
  const complaint =
    store.workbench.complaint.value === undefined
      ? undefined
      : { cause: store.workbench.complaint.value, location: undefined };
  const elsewhere = isOfDocument
    ? store.survey.figures.value.find(({ error }) => error?.location)?.error
    : undefined;
  const error = complaint ?? sourceError.value ?? pipelineError.value ?? profileError.value ?? elsewhere;
  if (!error) return null;
  const at = error.location;
  return (
    <div class="notice error" role="alert">
      <CircleAlert size={18} />
      <div>
        {at && (
          <button class="link" onClick={() => store.workbench.focusEditor(at)}>
            Line {at.line}, column {at.column}:
          </button>
        )}{" "}
        <Prose
          text={at || complaint ? error.cause : error.cause.charAt(0).toUpperCase() + error.cause.slice(1)}
        />
        {at && <pre tabIndex={0}>{at.excerpt}</pre>}
        {error === sourceError.value && shown.value && (
          <small>The picture is the last good one{isOfDocument ? "" : `, of ${shown.value.name}`}.</small>
        )}
      </div>
      {complaint && <button onClick={() => store.workbench.complain(undefined)}>Dismiss</button>}
    </div>
  );
}

/** Code that could not be fetched. */
export function Stalled({ workbench }: { workbench: Workbench }): JSX.Element | null {
  if (workbench.stalled.value.length === 0) return null;
  return (
    <div class="notice error" role="alert">
      <CircleAlert size={18} />
      <div>
        A part of cfgscope could not be loaded. The connection may be down, or a new release may have replaced
        this one.
      </div>
      <button onClick={() => workbench.retry()}>Retry</button>
      <button onClick={() => location.reload()}>Reload</button>
    </div>
  );
}

export function Notices({ store }: { store: Store }): JSX.Element {
  const [{ workbench }, outline] = [store, store.current.value?.outline];
  const notices = Object.entries(workbench.notices.value) as [Topic, string | undefined][];
  return (
    <>
      {notices.map(
        ([topic, text]) =>
          text && <Notice actions={{ Dismiss: () => workbench.notify(topic, undefined) }}>{text}</Notice>,
      )}
      <Misfits store={store} />
      {outline?.isSkipped && (
        <Notice actions={{ "Run anyway": () => store.choices.runOnOptnone() }}>
          Like <code>opt</code>, cfgscope skipped the passes on this <code>optnone</code> function. Clang adds
          that attribute at <code>-O0</code>.
        </Notice>
      )}
      {outline?.origin && (
        <Notice actions={{ "Back to the timeline": () => store.choices.returnToTimeline() }}>
          These are cfgscope's own passes, on the function {outline.origin.moment}.
        </Notice>
      )}
    </>
  );
}
