import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  testIgnore: "installs/**",
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  // These only end a test that hangs. No test measures speed.
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1280, height: 720 },
    // One test is about the service worker. In the others it would only take time.
    serviceWorkers: "block",
    launchOptions: {
      // `cargo xtask test` finds it. Without it, Playwright uses its own download.
      executablePath: process.env.CHROMIUM,
      chromiumSandbox: process.getuid?.() !== 0,
    },
  },
  webServer: {
    command: "cargo xtask serve --port 0",
    cwd: "..",
    // Playwright puts the address into the environment as SITE.
    wait: { stdout: /(?<site>http:\S+)/ },
    timeout: 600_000,
  },
});
