import { effect, type Signal } from "@preact/signals";
import type { Preferences } from "./store";

export function preferencesInUrl(): Preferences {
  const query = new URLSearchParams(location.search);
  return { passes: query.get("passes") ?? undefined, function: query.get("function") ?? undefined };
}

export function keepInUrl(preferences: Signal<Preferences>): void {
  effect(() => {
    const url = new URL(location.href);
    for (const key of ["passes", "function"] as const) {
      const value = preferences.value[key];
      if (value !== undefined && value !== url.searchParams.get(key)) url.searchParams.set(key, value);
    }
    history.replaceState(history.state, "", url);
  });
}
