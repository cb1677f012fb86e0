// Where the two builds of the site read the core and leave their files. `cargo xtask` sets FLAVOUR.

import { fileURLToPath } from "node:url";

const isQuick = process.env.FLAVOUR === "quick";
const quick = fileURLToPath(new URL("pkg/quick/", import.meta.url));

/** The oldest that work, as the README says. They are the first with `light-dark()` and `ClipboardItem`. */
export const BROWSERS = ["chrome123", "edge123", "firefox127", "safari17.5"];

export const SITE = isQuick ? `${quick}site` : "dist";
export const ELEMENT = isQuick ? `${quick}element` : "pkg/element";

/** The quick build has one module, which stands in for the lean one too. */
export const CORE_ALIASES = isQuick
  ? [
      { find: /^#core$/, replacement: `${quick}cfgscope.js` },
      { find: /^#pkg\/(cfgscope|lean)/, replacement: `${quick}cfgscope` },
    ]
  : [];
