import { defineConfig } from "@playwright/test";

/** Chromium starts a process for each of these in every test, which took a third of the time. */
const UNUSED = [
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "PreloadTopChromeWebUI",
  "SpareRendererForSitePerProcess",
];

export default defineConfig({
  testDir: "tests",
  testIgnore: "installs/**",
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  // These only end a test that hangs. No test measures speed, and on a busy machine clang needs half a minute.
  timeout: 240_000,
  expect: { timeout: 90_000 },
  use: {
    viewport: { width: 1280, height: 720 },
    // One test is about the service worker. In the others it would only take time.
    serviceWorkers: "block",
    launchOptions: {
      // `cargo xtask test` finds it. Without it, Playwright uses its own download.
      executablePath: process.env.CHROMIUM,
      // This list replaces Playwright's, of which PaintHolding matters here: it drops early key presses.
      args: [`--disable-features=${UNUSED.join()},PaintHolding`],
      chromiumSandbox: process.getuid?.() !== 0,
    },
  },
  webServer: {
    command: "cargo xtask serve --release --port 0",
    cwd: "..",
    // Playwright puts the address into the environment as SITE.
    wait: { stdout: /(?<site>http:\S+)/ },
    timeout: 600_000,
  },
});
