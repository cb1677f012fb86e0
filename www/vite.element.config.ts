import { defineConfig } from "vite";

// <cfg-scope> as one file, with the worker, the core and the font inside, so that it works from any host.
export default defineConfig({
  publicDir: false,
  build: {
    outDir: "pkg/element",
    lib: {
      entry: "src/element/element.tsx",
      name: "cfgscope",
      formats: ["iife"],
      fileName: () => "cfg-scope.js",
    },
  },
});
