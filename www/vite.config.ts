import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { compiler } from "./compiler.plugin.ts";
import { BROWSERS, CORE_ALIASES, ELEMENT, SITE } from "./flavour.ts";
import { CACHE } from "./src/compiler/folder.ts";

export default defineConfig({
  // Relative addresses, so that the site works under any sub-path.
  base: "./",
  // What vite.element.config.ts builds is served beside the page.
  publicDir: ELEMENT,
  resolve: { alias: CORE_ALIASES },
  build: {
    // The Content-Security-Policy lets only images be data: addresses.
    assetsInlineLimit: 0,
    outDir: SITE,
    target: BROWSERS,
    // A sample's dump is large, and running clang for it is slow.
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
  worker: { format: "es" },
  plugins: [
    compiler(SITE),
    VitePWA({
      injectRegister: false,
      manifest: false,
      workbox: {
        globPatterns: ["index.html", "assets/*"],
        maximumFileSizeToCacheInBytes: 16 << 20,
        inlineWorkboxRuntime: true,
        skipWaiting: true,
        clientsClaim: true,
        // The page itself comes from the network while there is one, so a new release shows at once.
        directoryIndex: null,
        navigateFallback: null,
        runtimeCaching: [
          // The compiler keeps its own parts, but only a service worker can answer an import.
          { urlPattern: /\/clang\/[^/]+\/bundle\.js$/, handler: "CacheFirst", options: { cacheName: CACHE } },
          {
            urlPattern: ({ request }) => request.mode === "navigate",
            handler: "NetworkOnly",
            options: {
              precacheFallback: { fallbackURL: "index.html" },
              // A server that hangs or fails counts as none. These functions are copied into the worker as text.
              plugins: [
                {
                  requestWillFetch: ({ request }) =>
                    Promise.resolve(new Request(request, { signal: AbortSignal.timeout(2000) })),
                  fetchDidSucceed: ({ response }) =>
                    response.status < 500
                      ? Promise.resolve(response)
                      : Promise.reject(new Error(response.statusText)),
                },
              ],
            },
          },
        ],
      },
    }),
  ],
});
