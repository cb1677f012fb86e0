// The site's worker.

import type { Core } from "#core";
import fullUrl from "#pkg/cfgscope_bg.wasm?url";
import initLean, { Core as LeanCore } from "#pkg/lean.js";
import leanUrl from "#pkg/lean_bg.wasm?url";
import { serve } from "./service";

serve(
  async () => {
    const { default: init, Core } = await import("#core");
    await init({ module_or_path: fullUrl });
    return new Core();
  },
  async () => {
    await initLean({ module_or_path: leanUrl });
    // The service asks it only for what it has.
    return new LeanCore() as unknown as Core;
  },
);
