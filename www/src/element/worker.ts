// The element's worker, which carries the full core within itself.

import init, { Core } from "#core";
import module from "#pkg/cfgscope_bg.wasm?url";
import { serve } from "../core/service";

serve(async () => {
  await init({ module_or_path: module });
  return new Core();
});
