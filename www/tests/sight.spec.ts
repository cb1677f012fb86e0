// Every step is in sight with no setting touched: on the samples, on a real module, and on its dump.

import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { Core, initSync } from "../pkg/cfgscope.js";
import { expect, file, test } from "./page";
import { measureFunction, measureSteps, openInCore, PASSES, SCREENS, Tally } from "./sight";

const bytes = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url));
initSync({ module: bytes("www/pkg/cfgscope_bg.wasm") });

/** Of each function under each pass. */
const MOST_STEPS = 12;

function expectInSight(tally: Tally, font: number) {
  expect(tally.steps).toBeGreaterThan(20);
  expect(tally.share, tally.missed.join("\n")).toBeGreaterThanOrEqual(0.95);
  expect(tally.blank).toEqual([]);
  expect(tally.smallestFont).toBeGreaterThanOrEqual(font);
}

const screens = Object.entries(SCREENS);
for (const [turn, [title, screen]] of screens.entries()) {
  test.describe(title, () => {
    test.use({ viewport: screen.viewport, reducedMotion: "reduce" });

    test("the samples", async ({ tool, page }) => {
      const [core, tally] = [new Core(), new Tally()];
      await tool.visit();
      await tool.press("Home");
      const paths = readdirSync(new URL("../samples", import.meta.url), { recursive: true });
      for (const text of paths
        .filter((path) => path.endsWith(".ll"))
        .sort()
        // The screens take turns, because each sample takes most of a second.
        .filter((_, index) => index % screens.length === turn)
        .map((path) => file(`www/samples/${path}`))) {
        const field = (key) => new RegExp(`^; ${key}: *(.*)`, "m").exec(text)?.[1];
        const passes = field("passes") ?? "break-crit-edges,spec-phis";
        const steps = openInCore(core, text, passes, undefined, field("flags")?.split(" ")).outcomes.length;
        await tool.sample(field("title"));
        if (screen.presents) await page.keyboard.press("p");
        await page.keyboard.press("Home");
        await expect(page.locator(".stepper span")).toHaveText(`0 / ${steps}`);
        await measureSteps(page, core, steps, MOST_STEPS, tally);
        if (screen.presents) await tool.press("p");
      }
      expectInSight(tally, screen.font);
    });

    test("a real module, under every pass", async ({ page }) => {
      const [core, tally] = [new Core(), new Tally()];
      const runs = [
        ...PASSES.map((passes) => ({ passes, text: file("tests/real/reader.ll") })),
        { passes: "mem2reg", text: file("tests/real/reader-O0.ll") },
      ];
      // Here too they take turns, so that each pass is on both screens, with another function on each.
      for (const [index, run] of runs.entries()) {
        const name = ["read_all", "unpack"][(index + turn) % 2];
        await measureFunction(page, core, screen, { ...run, name }, MOST_STEPS, tally);
      }
      expectInSight(tally, screen.font);
    });

    test("its dump", async ({ page }) => {
      const [text, tally] = [gunzipSync(bytes("tests/real/dump.txt.gz")), new Tally()];
      await measureFunction(page, new Core(), screen, { text, passes: "", name: "read_all" }, 40, tally);
      expectInSight(tally, screen.font);
    });
  });
}
