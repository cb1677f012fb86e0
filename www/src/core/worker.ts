// The site's worker.

import initFull, { Core } from "#core";
import fullUrl from "#pkg/cfgscope_bg.wasm?url";
import initLean, { Core as LeanCore } from "#pkg/lean.js";
import leanUrl from "#pkg/lean_bg.wasm?url";
import { serve } from "./service";

async function loadFull(): Promise<Core> {
  await initFull({ module_or_path: fullUrl });
  return new Core();
}

async function loadLean(): Promise<Core> {
  await initLean({ module_or_path: leanUrl });
  // The service asks it only for what it has.
  return new LeanCore() as unknown as Core;
}

// In the quick build, the two are one file.
serve(loadFull, leanUrl === fullUrl ? undefined : loadLean);
