// Which tab works on a document. The browser lets go of a tab's lock however the tab ends.

/** Resolves with whether this tab now has the document, and lets go of it at `signal`. */
export type Lock = (id: string, signal: AbortSignal) => Promise<boolean>;

/** Milliseconds. On a reload, the old page may hold the lock for a moment. */
const HANDOVER = 500;

export const lockInBrowser: Lock = (id, signal) =>
  new Promise((resolve) => {
    if (!isSecureContext) {
      resolve(true);
      return;
    }
    const hold = async (): Promise<void> => {
      resolve(true);
      if (!signal.aborted) await new Promise((release) => signal.addEventListener("abort", release));
    };
    navigator.locks
      .request(`cfgscope-document:${id}`, { signal: AbortSignal.timeout(HANDOVER) }, hold)
      // With storage off there are no locks, and nothing to guard.
      .catch((error: unknown) => resolve(error instanceof DOMException && error.name === "SecurityError"));
  });
