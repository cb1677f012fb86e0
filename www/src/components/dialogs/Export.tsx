import { Code as CodeIcon, Copy } from "lucide-preact";
import type { JSX } from "preact";
import { commandLine } from "../../compiler/command";
import { pngWarning, saveIr, savePicture, saveSlides, saveWorkspace } from "../../exports";
import { download } from "../../files";
import type { Address } from "../../sharing/address";
import { showsMachineCode } from "../../state/outline";
import type { Store } from "../../state/store";
import { CopyButton } from "../CopyButton";
import { useAnswer } from "../useAnswer";

/** A deck is offered with no more, unless the user asks. */
const USUAL_SLIDES = 100;

export function Export({ store, address }: { store: Store; address: Address }): JSX.Element {
  const [last, warning] = [store.view.lastStep(), pngWarning(store)];
  const closing = (save: () => unknown) => (): void => {
    save();
    store.workbench.closeDialog();
  };
  const submit = (event: Event & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    const [first = 0, end = 0] = [...new FormData(event.currentTarget).values()].map(Number);
    closing(() => saveSlides(store, Math.min(first, end), Math.max(first, end)))();
  };
  const frame = async (): Promise<string | undefined> => {
    const link = await address.link();
    return (
      link &&
      `<iframe src="${link.replace("#", "?embed#")}" title="cfgscope" width="100%" height="520"></iframe>`
    );
  };
  const program = store.document.program.value;
  const within = store.engine.shown.value?.within;
  const start = last > USUAL_SLIDES ? store.view.step() : 0;
  return (
    <div class="export">
      <h3>The picture, as on screen</h3>
      <div class="row">
        {(["svg", "png", "dot"] as const).map((format) => (
          <button onClick={closing(() => savePicture(store, format))}>{format.toUpperCase()}</button>
        ))}
      </div>
      {warning && <p class="note">{warning}</p>}
      <h3>Slides{within && ` of the decisions of ${within.title}`}, in one HTML file</h3>
      <form class="row" onSubmit={submit}>
        <label>
          From {within ? "decision" : "step"}{" "}
          <input type="number" name="first" min={0} max={last} required defaultValue={start} />
        </label>
        <label>
          to{" "}
          <input
            type="number"
            name="last"
            min={0}
            max={last}
            required
            defaultValue={Math.min(last, start + USUAL_SLIDES)}
          />
        </label>
        <button>Save slides</button>
      </form>
      <h3>To open again, or elsewhere</h3>
      <div class="row">
        {program && <button onClick={closing(() => download(program.file, program.text))}>Source</button>}
        <button onClick={closing(() => saveIr(store))}>
          {showsMachineCode(store.engine.shown.value) ? "Machine code" : "IR"} at this step
        </button>
        <button onClick={closing(() => saveWorkspace(store))}>Workspace file</button>
        <CopyButton workbench={store.workbench} icon={CodeIcon} label="Copy iframe" text={frame} />
      </div>
      <h3>The same in LLVM</h3>
      {program && <CommandLine store={store} line={commandLine(program)} />}
      {program?.build.profile && <p class="note">That is the build without the profile.</p>}
      <OptCommand store={store} />
    </div>
  );
}

function CommandLine({ store, line }: { store: Store; line: string }): JSX.Element {
  return (
    <div class="command">
      <code>{line}</code>
      <CopyButton
        workbench={store.workbench}
        icon={Copy}
        label="Copy command"
        text={() => Promise.resolve(line)}
      />
    </div>
  );
}

export function OptCommand({ store }: { store: Store }): JSX.Element | null {
  const [shown, { name, profile }] = [store.engine.shown.value, store.document.content.value];
  const file = /\.ll$/.test(name) && !name.includes(" and ") && !shown?.within ? name : "input.ll";
  const command = useAnswer(store, (api) => api.command(file, profile?.name), [shown?.outline, file]);
  if (!shown || !command) return null;
  if (shown.outline.timeline?.machineFrom === 0)
    return <p class="note">cfgscope runs no pass on machine code, so there is no command.</p>;
  if (shown.outline.timeline && !shown.within)
    return store.document.program.value ? null : (
      <p class="note">These steps are the compiler's own. Run passes from a step to get their command.</p>
    );
  const { line, note } = command;
  const isPartial = shown.frame.assumptions.some(({ matters }) => matters) || shown.outline.origin;
  return (
    <>
      {line && <CommandLine store={store} line={line} />}
      {(note || isPartial || shown.within) && (
        <p class="note">
          {shown.within && `${file} is the IR of step ${shown.within.step - 1}.`} {note}{" "}
          {line && isPartial && "opt needs the whole module."}
        </p>
      )}
    </>
  );
}
