import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { Camera } from "../graph/camera";
import { listenForIr, listenForKeys } from "../input";
import type { Session } from "../state/session";
import { Sidebar } from "./Sidebar";
import { Stage } from "./Stage";
import { StepList } from "./StepList";
import { Toolbar } from "./Toolbar";

export function App({ session }: { session: Session }): JSX.Element {
  const camera = useMemo(() => new Camera(), []);
  const isDragging = useSignal(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    listenForKeys(session, camera, listening.signal);
    listenForIr(session, isDragging, listening.signal);
    return () => listening.abort();
  }, [session]);

  return (
    <div class={`app shows-${session.tab.value}`}>
      <Toolbar session={session} />
      <StepList session={session} />
      <Stage session={session} camera={camera} />
      <Sidebar session={session} />
      {isDragging.value && <div class="drop-target">Drop LLVM IR to open it</div>}
    </div>
  );
}
