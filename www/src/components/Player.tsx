// The graph and its reason alone, for a frame or an element in another page.

import { ExternalLink } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { listenForKeys } from "../keys";
import type { Store } from "../state/store";
import { Stage } from "./Stage";
import { TermTip } from "./terms";
import { PlayButton, ViewSwitch, ZoomButtons } from "./ViewControls";

interface Props {
  store: Store;
  keysOn: EventTarget;
  /** Where the same opens with all its tools. */
  fullPage?: string;
}

export function Player({ store, keysOn, fullPage }: Props): JSX.Element {
  useLayoutEffect(() => {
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
          <PlayButton store={store} />
          <ZoomButtons store={store} />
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
