import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { Camera } from "../graph/camera";
import { listenForIr, listenForKeys } from "../input";
import type { Store } from "../state/store";
import { CodeGenOptions } from "./options/CodeGenOptions";
import { Overlays } from "./options/Overlays";
import { Sidebar } from "./Sidebar";
import { Stage } from "./Stage";
import { StepList } from "./StepList";
import { Toolbar } from "./Toolbar";

export function App({ store }: { store: Store }): JSX.Element {
  const camera = useMemo(() => new Camera(), []);
  const isDragging = useSignal(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    listenForKeys(store, camera, listening.signal);
    listenForIr(store, isDragging, listening.signal);
    return () => listening.abort();
  }, [store]);

  return (
    <div class={`app shows-${store.tab.value}`}>
      <Toolbar store={store} />
      <div class="left">
        <StepList store={store} />
        <CodeGenOptions store={store} />
        <Overlays store={store} />
      </div>
      <Stage store={store} camera={camera} />
      <Sidebar store={store} />
      {isDragging.value && <div class="drop-target">Drop LLVM IR, or a profile for it</div>}
    </div>
  );
}
