import { defineConfig } from "vite";

// The npm package's API as one module with the core inside, so that no bundler needs to be told of a wasm file.
export default defineConfig({
  publicDir: false,
  build: { outDir: "pkg/npm", lib: { entry: "src/package/index.ts", formats: ["es"], fileName: "index" } },
});
