import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { listenForIr } from "../input";
import { listenForKeys } from "../keys";
import type { Address } from "../sharing/address";
import type { Store } from "../state/store";
import type { Recent } from "../storage/recent";
import { Dialogs } from "./dialogs/Dialogs";
import { lazy } from "./lazy";
import { CodeGenOptions } from "./options/CodeGenOptions";
import { PassOffers } from "./options/PassOffers";
import { RunLines } from "./options/RunLines";
import { FunctionPicker, PipelinePicker } from "./pickers";
import { RunButton } from "./profile/RunSection";
import { Sidebar } from "./Sidebar";
import { Splitter } from "./Splitter";
import { Stage } from "./Stage";
import { StepList } from "./StepList";
import { TermTip } from "./terms";
import { Toolbar } from "./Toolbar";
import { ViewControls } from "./ViewControls";

const LessonPanel = lazy(async () => (await import("../lessons/reader")).LessonPanel);

interface Props {
  store: Store;
  address: Address;
  recent: Recent;
}

export function App({ store, address, recent }: Props): JSX.Element {
  const isDragging = useSignal(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    listenForKeys(store, document, "page", listening.signal);
    listenForIr(store, isDragging, listening.signal);
    return () => listening.abort();
  }, [store]);

  const [lesson, isPresenting] = [store.document.lesson.value, store.presenter.isOn.value];
  const [steps, details] = [store.workbench.panels.steps.value, store.workbench.panels.details.value];
  const modes = {
    presenting: isPresenting,
    "in-lesson": lesson !== undefined,
    "has-source": store.lines.files.value.length > 0,
    "has-program": store.document.program.value !== undefined,
    "awaits-program": store.awaitsProgram.value,
  };
  const mode = Object.entries(modes)
    .flatMap(([name, isOn]) => (isOn ? [name] : []))
    .join(" ");
  return (
    <div
      class={`app shows-${store.workbench.tab.value} ${mode} ${steps.isOpen ? "" : "no-steps"} ${details.isOpen ? "" : "no-details"}`}
      style={{ "--chosen-steps": pixels(steps.width), "--chosen-details": pixels(details.width) }}
    >
      <Toolbar store={store} address={address} />
      {lesson ? (
        <LessonPanel
          key={lesson.text}
          store={store}
          text={lesson.text}
          onLeave={() => void recent.leaveLesson()}
        />
      ) : (
        <section class="left" aria-label="Steps and options">
          <div class="choices">
            <div>
              <FunctionPicker store={store} />
              <RunButton store={store} />
            </div>
            <PipelinePicker store={store} />
            <RunLines store={store} />
          </div>
          <StepList store={store} />
          <PassOffers store={store} />
          <CodeGenOptions store={store} />
        </section>
      )}
      <main class="stage">
        <Stage store={store} hasDetails />
        <ViewControls store={store} />
      </main>
      <Sidebar store={store} />
      {steps.isOpen && !lesson && <Splitter panels={store.workbench.panels} side="steps" />}
      {details.isOpen && <Splitter panels={store.workbench.panels} side="details" />}
      <Dialogs store={store} address={address} recent={recent} />
      <TermTip />
      {isDragging.value && (
        <div class="drop-target">
          Drop source, IR, bitcode, a pass dump or a profile. Two files of IR are compared.
        </div>
      )}
    </div>
  );
}

function pixels(length: number | undefined): string | undefined {
  return length === undefined ? undefined : `${length}px`;
}
