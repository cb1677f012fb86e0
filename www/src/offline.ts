// A service worker keeps the whole site, so that it works without a network. vite.config.ts says how.

import type { Store } from "./state/store";

/** Milliseconds after the first picture, so that fetching the rest does not hold that up. */
const DELAY = 1000;

export function keepForOffline({ engine }: Store): void {
  const stop = engine.shown.subscribe((shown) => {
    if (!shown || !isSecureContext) return;
    stop();
    // A browser with storage disabled refuses, and the page then simply needs its network.
    setTimeout(
      () =>
        void Promise.resolve()
          .then(() => navigator.serviceWorker.register("./sw.js"))
          .catch(() => undefined),
      DELAY,
    );
  });
}
