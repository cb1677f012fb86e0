import { readFileSync } from "node:fs";
import { test } from "@playwright/test";
import { Core, initSync } from "#core";
import { measureFunction, openInCore, PASSES, SCREENS, Tally } from "../tests/sight";
import { input, table } from "./peers";

const RUNS = [
  ...PASSES.map((passes) => ({ passes, file: "image-O1-g" })),
  { passes: "mem2reg", file: "image-O0" },
  { passes: "", file: "sprintf-dump" },
];
const [FEWEST_BLOCKS, MOST_BLOCKS] = [5, 500];
const FUNCTIONS = 8;
const STEPS = 20;

/** Spread by size, the largest included. */
function someFunctions(core: Core, text: Buffer): string[] {
  const { functions } = openInCore(core, text, "");
  const bySize = functions
    .filter(({ blocks }) => blocks >= FEWEST_BLOCKS && blocks <= MOST_BLOCKS)
    .toSorted((a, b) => b.blocks - a.blocks);
  // Most functions are small, and the large ones are the hard ones.
  const ranks = Array.from(
    { length: FUNCTIONS },
    (_, index) => Math.round(bySize.length ** (index / (FUNCTIONS - 1))) - 1,
  );
  return [...new Set(ranks)].map((rank) => bySize[rank].name);
}

test("steps in sight", async ({ browser }) => {
  initSync({ module: readFileSync(new URL("../pkg/cfgscope_bg.wasm", import.meta.url)) });
  const [core, rows] = [new Core(), []];
  for (const { passes, file } of RUNS) {
    const [text, row] = [readFileSync(input(file)), []];
    for (const screen of Object.values(SCREENS)) {
      const tally = new Tally();
      for (const name of someFunctions(core, text)) {
        const page = await browser.newPage({ viewport: screen.viewport, reducedMotion: "reduce" });
        await measureFunction(page, core, screen, { text, passes, name }, STEPS, tally);
        await page.close();
      }
      row[0] = String(tally.steps);
      row.push(
        `${(100 * tally.share).toFixed(1)}%`,
        String(tally.blank.length),
        tally.smallestFont.toFixed(1),
      );
    }
    rows.push([passes ? `\`${passes}\`` : "a dump", ...row]);
  }
  const columns = Object.keys(SCREENS).flatMap((screen) => [
    `in sight, ${screen}`,
    "blank panes",
    "least px",
  ]);
  table(["pass", "steps", ...columns], rows);
});
