// The graph and its reason alone, for a frame or an element in another page.

import { ExternalLink } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { listenForKeys } from "../keys";
import type { Store } from "../state/store";
import { ZoomButtons } from "./options/ViewMenu";
import { Stage } from "./Stage";
import { TermTip } from "./terms";
import { FitButton, PlayButton, ScopeButton, ViewSwitch } from "./ViewControls";

interface Props {
  store: Store;
  keysOn: EventTarget;
  /** Where the same opens with all its tools. */
  fullPage?: string;
}

export function Player({ store, keysOn, fullPage }: Props): JSX.Element {
  useLayoutEffect(() => {
    store.view.camera.takesScrolling = false;
    const listening = new AbortController();
    listenForKeys(store, keysOn, "player", listening.signal);
    return () => listening.abort();
  }, [store]);
  return (
    <div class="stage player" tabIndex={-1}>
      <Stage store={store} />
      <div class="view-controls">
        <ViewSwitch store={store} />
        <div class="buttons">
          <ScopeButton store={store} />
          <PlayButton store={store} />
          <ZoomButtons store={store} />
          <FitButton store={store} />
          {fullPage && (
            <a href={fullPage} target="_blank" rel="noreferrer">
              <ExternalLink size={15} /> cfgscope
            </a>
          )}
        </div>
      </div>
      <TermTip />
    </div>
  );
}
