import { defineConfig } from "@playwright/test";
import site from "../../playwright.config";

// `cargo xtask test-installs` runs these, on what it has installed in $INSTALLED.
export default defineConfig({ ...site, testDir: ".", testIgnore: [], webServer: undefined });
