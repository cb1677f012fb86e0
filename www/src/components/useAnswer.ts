import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Api } from "../core/service";
import type { Store } from "../state/store";

/** The core's answer. While a new one is on its way the last one stays, so that nothing flickers. */
export function useAnswer<T>(
  store: Store,
  question: (api: Api) => Promise<T> | undefined,
  inputs: unknown[],
): T | undefined {
  const answer = useSignal<T | undefined>(undefined);
  useEffect(() => {
    let isWanted = true;
    void store.engine
      .ask(async (api) => question(api))
      .then((value) => {
        if (isWanted) answer.value = value;
      });
    return () => (isWanted = false);
  }, inputs);
  return answer.value;
}
