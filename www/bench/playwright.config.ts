import { defineConfig } from "@playwright/test";
import site from "../playwright.config";

// `cargo xtask bench` runs these. They assert nothing and print tables: Playwright is only their driver.
export default defineConfig({
  ...site,
  testDir: ".",
  testMatch: "*.bench.ts",
  workers: 1,
  timeout: 1_800_000,
  reporter: "line",
  webServer: site.webServer && {
    ...site.webServer,
    command: "cargo xtask serve --release --port 0",
    cwd: "../..",
  },
});
