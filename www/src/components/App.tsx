import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { listenForIr } from "../input";
import { listenForKeys } from "../keys";
import type { Address } from "../sharing/address";
import type { Store } from "../state/store";
import { Dialogs } from "./dialogs/Dialogs";
import { lazy } from "./lazy";
import { DraftNotices } from "./notices";
import { CodeGenOptions } from "./options/CodeGenOptions";
import { Overlays } from "./options/Overlays";
import { Wayfinding } from "./options/Wayfinding";
import { Sidebar } from "./Sidebar";
import { Stage } from "./Stage";
import { StepList } from "./StepList";
import { TermTip } from "./terms";
import { Toolbar } from "./Toolbar";
import { ViewControls } from "./ViewControls";

const LessonPanel = lazy(async () => (await import("../lessons/LessonPanel")).LessonPanel);

export function App({ store, address }: { store: Store; address: Address }): JSX.Element {
  const isDragging = useSignal(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    listenForKeys(store, document, "page", listening.signal);
    listenForIr(store, isDragging, listening.signal);
    return () => listening.abort();
  }, [store]);

  const [lesson, isPresenting] = [store.lesson.value, store.presenter.isOn.value];
  return (
    <div
      class={`app shows-${store.tab.value} ${isPresenting ? "presenting" : lesson ? "in-lesson" : ""} ${store.hasSidebar.value ? "" : "no-sidebar"}`}
    >
      <Toolbar store={store} address={address} />
      {lesson ? (
        <LessonPanel key={lesson.text} store={store} text={lesson.text} number={lesson.number} />
      ) : (
        <section class="left" aria-label="Steps and options">
          <StepList store={store} />
          <CodeGenOptions store={store} />
          <Wayfinding store={store} />
          <Overlays store={store} />
        </section>
      )}
      <main class="stage">
        <Stage store={store} notices={!lesson && <DraftNotices address={address} />} />
        <ViewControls store={store} />
      </main>
      <Sidebar store={store} />
      <Dialogs store={store} address={address} />
      <TermTip />
      {isDragging.value && (
        <div class="drop-target">Drop IR, a pass dump or a profile. Two files are compared.</div>
      )}
    </div>
  );
}
