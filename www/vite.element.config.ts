import { defineConfig } from "vite";
import { BROWSERS, CORE_ALIASES, ELEMENT } from "./flavour.ts";

// <cfg-scope> as one file, with the worker, the core and the font inside, so that it works from any host.
export default defineConfig({
  publicDir: false,
  resolve: { alias: CORE_ALIASES },
  build: {
    outDir: ELEMENT,
    target: BROWSERS,
    lib: {
      entry: "src/element/element.tsx",
      name: "cfgscope",
      formats: ["iife"],
      fileName: () => "cfg-scope.js",
    },
  },
});
