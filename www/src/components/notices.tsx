import { CircleAlert } from "lucide-preact";
import type { JSX } from "preact";
import type { CoreError } from "#core";
import type { Store } from "../state/store";
import type { Topic, Workbench } from "../state/workbench";
import { capitalised } from "../text";
import { Faults, Warnings } from "./Faults";
import { Misfits } from "./Misfits";
import { Notice } from "./Notice";
import { isInProfileLoop, ProfileLoop } from "./source/ProfileLoop";

export function ErrorNotice({ store }: { store: Store }): JSX.Element | null {
  const { sourceError, shown } = store.engine;
  if (store.workbench.stalled.value.length > 0 && !store.workbench.dialog.value)
    return <Stalled workbench={store.workbench} />;
  const [complaint, current] = [store.workbench.complaint.value, store.current.value];
  const faults = complaint === undefined ? errorsOf(store) : [{ cause: complaint, location: undefined }];
  if (faults.length === 0) return null;
  const [compileError] = complaint === undefined ? store.compilation.errors.value : [];
  return (
    <div class="notice error" role="alert">
      <CircleAlert size={18} />
      <div>
        <Faults store={store} faults={faults} showsLines={faults.length === 1} />
        {complaint === undefined &&
          (compileError ?? sourceError.value) &&
          shown.value &&
          !store.awaitsProgram.value && (
            <small>The picture is the last good one{current ? "" : `, of ${shown.value.name}`}.</small>
          )}
      </div>
      {complaint && <button onClick={() => store.workbench.complain(undefined)}>Dismiss</button>}
      {compileError && !compileError.location && (
        <button onClick={() => store.compilation.retry()}>Try again</button>
      )}
    </div>
  );
}

/** Those of the text come first. A large module's other functions are read last, by the survey. */
function errorsOf({ errors, engine, current, survey }: Store): CoreError[] {
  const elsewhere = current.value && survey.figures.value.find(({ error }) => error?.location)?.error;
  const other = engine.pipelineError.value ?? engine.profileError.value ?? elsewhere;
  const all = errors.value.length > 0 || !other ? errors.value : [other];
  return all.map((error) => (error.location ? error : { ...error, cause: capitalised(error.cause) }));
}

function StaleProfile({
  store: { document, choices, runner, errors },
}: {
  store: Store;
}): JSX.Element | null {
  const profile = document.profile.value;
  if (!profile?.isStale || runner.isRunning.value || errors.value.length > 0) return null;
  const remove = { "Remove the profile": (): void => choices.dropProfile() };
  return profile.isFromRun ? (
    <Notice actions={{ "Run again": () => runner.run(), ...remove }}>
      The {document.program.value ? "code" : "IR"} has changed since the run, so its counts are stale and no
      longer shown.
    </Notice>
  ) : (
    <Notice
      actions={{ "Keep it": () => document.adjust({ profile: { ...profile, isStale: false } }), ...remove }}
    >
      The text has changed since {profile.name} was loaded, so its counts may be stale.
    </Notice>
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
      <Warnings store={store} />
      <StaleProfile store={store} />
      <Misfits store={store} />
      {outline?.isSkipped && (
        <Notice actions={{ "Run anyway": () => store.choices.runOnOptnone() }}>
          Like <code>opt</code>, cfgscope skipped the passes on this <code>optnone</code> function. Clang adds
          that attribute at <code>-O0</code>.
        </Notice>
      )}
      <ProfileLoop store={store} />
      {outline?.origin && !isInProfileLoop(store) && (
        <Notice actions={{ "Back to the timeline": () => store.choices.returnToTimeline() }}>
          These are cfgscope's own passes, on the function {outline.origin.moment}.
        </Notice>
      )}
    </>
  );
}
