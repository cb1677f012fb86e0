// Starting and stopping the interpreter, and what it printed.

import { Play, Square } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Finish } from "#core";
import type { Shown } from "../../state/engine";
import type { Printed } from "../../state/runner";
import { showsMachineCode } from "../../state/outline";
import type { Store } from "../../state/store";
import { Code, Prose } from "../Code";
import { counted } from "../controls";
import { useAnswer } from "../useAnswer";
import { Replay } from "./Replay";

interface Props {
  store: Store;
}

export function RunButton({ store }: Props): JSX.Element {
  const { runner, engine } = store;
  const run = (): void => {
    store.workbench.showTab("profile");
    void runner.run();
  };
  // The first click of two puts the other button under the pointer.
  const once = (act: () => void) => (click: MouseEvent) => click.detail < 2 && act();
  return runner.isRunning.value ? (
    <button class="run" title="Stop, and keep the counts so far" onClick={once(() => runner.stop())}>
      <Square size={15} /> Stop
    </button>
  ) : (
    <button
      class="run"
      title={`Interpret @${runner.entry.value} in this tab, and count its edges`}
      disabled={!engine.shown.value || store.errors.value.length > 0}
      onClick={once(run)}
    >
      <Play size={15} /> Run
    </button>
  );
}

export function RunSection({ store, shown }: Props & { shown: Shown }): JSX.Element {
  const { runner } = store;
  const [entry, finish] = [runner.entry.value, runner.finish.value];
  const signature = useAnswer(store, (api) => api.signature(entry), [entry, shown.outline]);
  const submit = (event: Event): void => {
    event.preventDefault();
    void runner.run();
  };
  return (
    <section aria-label="Run">
      <h2>Run</h2>
      {showsMachineCode(shown) && !store.document.program.value && (
        <p class="note">This is machine code, and cfgscope interprets only IR.</p>
      )}
      <form onSubmit={submit}>
        <label>
          <span>Call</span>
          <select onChange={({ currentTarget }) => runner.chooseEntry(currentTarget.value)}>
            {shown.outline.functions.map(({ name }) => (
              <option value={name} selected={name === entry}>
                @{name}
              </option>
            ))}
          </select>
        </label>
        {signature &&
          runner.fields(signature).map(({ key, label, value }) => (
            <label key={key}>
              <Code text={label} />
              <input
                type="text"
                value={value}
                spellcheck={false}
                onInput={({ currentTarget }) => runner.type(key, currentTarget.value)}
              />
            </label>
          ))}
        <label>
          <span>Input</span>
          <textarea
            aria-label="Standard input"
            rows={1}
            spellcheck={false}
            value={store.document.content.value.input ?? ""}
            onInput={({ currentTarget }) => runner.typeInput(currentTarget.value)}
          />
        </label>
        <input type="submit" hidden />
      </form>
      <Output pieces={runner.output.value} />
      <Result store={store} />
      {finish && !shown.outline.timeline && <Replay key={`${shown.outline.chosen}`} store={store} />}
    </section>
  );
}

function Output({ pieces }: { pieces: Printed[] }): JSX.Element | null {
  const box = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => box.current?.scrollTo(0, box.current.scrollHeight), [pieces]);
  if (pieces.length === 0) return null;
  return (
    <pre class="output" aria-label="Output" tabIndex={0} ref={box}>
      {pieces.map(({ isError, text }) => (isError ? <em>{text}</em> : text))}
    </pre>
  );
}

function Result({ store }: Props): JSX.Element | null {
  const { refusal, finish, isRunning, instructions } = store.runner;
  const work = counted(instructions.value, "instruction");
  if (refusal.value) {
    return (
      <p class="ending stopped">
        It cannot start: <Prose text={refusal.value} />.
      </p>
    );
  }
  if (!finish.value) return isRunning.value ? <p class="ending">Running: {work} so far.</p> : null;
  const { ending, unfinishedCalls } = finish.value;
  return (
    <div class={`ending ${ending.how}`}>
      <p>
        {ending.how === "returned" && <>Returned {ending.value && <code>{ending.value}</code>}</>}
        {ending.how === "exited" && `Exited with status ${ending.status}`}
        {ending.how === "stopped" && "Stopped"} after about {work}
        {ending.how === "stopped" && <Prose text={`: ${ending.cause}`} />}.
      </p>
      <StopPlace store={store} finish={finish.value} />
      {unfinishedCalls > 0 && (
        <p class="note">
          The counts so far are kept. {counted(unfinishedCalls, "call")} had not returned, and each can put a
          derived count off by one.
        </p>
      )}
    </div>
  );
}

function StopPlace({
  store,
  finish: { ending, block, isRewritten },
}: Props & { finish: Finish }): JSX.Element | null {
  const place = ending.how === "stopped" ? ending.place : undefined;
  if (!place) return null;
  const name = store.engine.shown.value?.outline.functions[place.functionIndex]?.name ?? "";
  return (
    <>
      <p>
        In{" "}
        <button class="link" onClick={() => store.navigator.seek(name, block)}>
          {place.block} of {place.function}
        </button>
        {!isRewritten && !store.document.program.value && (
          <>
            , at{" "}
            <button class="link" onClick={() => store.workbench.focusEditor(place.location)}>
              line {place.location.line}
            </button>
          </>
        )}
        :
      </p>
      <pre>
        <Code text={place.instruction.trim()} />
      </pre>
    </>
  );
}
