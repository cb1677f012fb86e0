// Measures whether steps are in sight, for a test and for the benchmark.

import type { Page } from "@playwright/test";

/** `font` is the smallest that names and code may be, in pixels. */
export const SCREENS = {
  "1440x900": { viewport: { width: 1440, height: 900 }, presents: false, font: 11 },
  "Present at 1280x720": { viewport: { width: 1280, height: 720 }, presents: true, font: 16 },
};
/** Those that take steps on optimised code. */
export const PASSES = [
  "break-crit-edges",
  "spec-phis",
  "loop-simplify",
  "lcssa",
  "pgo-instr-gen",
  "codegenprepare",
  "simplifycfg",
  "jump-threading",
  "loop-rotate",
  "sccp",
];
const MOST_NAMED = 6;

export class Tally {
  steps = 0;
  /** The steps at which a block that the reason names has its name in view in no pane. */
  missed: string[] = [];
  /** Those at which a pane shows no block. */
  blank: string[] = [];
  smallestFont = Infinity;

  get share() {
    return 1 - this.missed.length / this.steps;
  }
}

/** Presses → until `step` is drawn, and reports what the panes have in view. It runs in the page. */
async function look(step) {
  const frame = () => new Promise(requestAnimationFrame);
  const counter = () => parseInt(document.querySelector(".stepper span").textContent);
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  for (let left = step - counter(); left > 0; left--) press("ArrowRight");
  while (counter() !== step) await frame();
  for (let frames = 0; frames < 2; frames++) await frame();

  let font = Infinity;
  const panes = [...document.querySelectorAll('[aria-label="Before"], [aria-label="After"]')].map((pane) => {
    const view = pane.querySelector(".surface").getBoundingClientRect();
    const blocks = [...pane.querySelectorAll<HTMLElement>("[data-block]")].filter((block) => {
      const { left, right, top, bottom } = block.querySelector("b").getBoundingClientRect();
      return left >= view.left && right <= view.right && top >= view.top && bottom <= view.bottom;
    });
    for (const block of blocks) {
      const scale = block.getBoundingClientRect().width / block.offsetWidth;
      for (const text of block.querySelectorAll("header, .line"))
        font = Math.min(font, scale * parseFloat(getComputedStyle(text).fontSize));
    }
    return blocks.map((block) => block.dataset.block);
  });
  return { panes, font, reason: document.querySelector('[role="status"]').textContent };
}

/**
 * Goes through at most `most` steps of what the page has open, evenly spread. `core` has the same open, and says
 * which names are those of blocks.
 */
export async function measureSteps(page: Page, core, steps: number, most: number, tally: Tally) {
  const stride = Math.ceil(steps / most);
  for (let step = 1; step <= steps; step += stride) {
    const { panes, font, reason } = await page.evaluate(look, step);
    const words = [...reason.matchAll(/%(?:"([^"]*)"|([-\w$.]*[-\w$]))/g)].map(
      ([, quoted, plain]) => quoted ?? plain,
    );
    const graphs = words.length > 0 ? [core.graph(step - 1), core.graph(step)] : [];
    const blocks = new Set(graphs.flatMap(({ blocks }) => blocks.map(({ name }) => name)));
    const named = [...new Set(words)].filter((word) => blocks.has(word)).slice(0, MOST_NAMED);
    tally.steps += 1;
    tally.smallestFont = Math.min(tally.smallestFont, font);
    if (!named.every((name) => panes.flat().includes(name))) tally.missed.push(reason);
    if (panes.length !== 2 || panes.some((pane) => pane.length === 0)) tally.blank.push(reason);
  }
}

export function openInCore(
  core,
  text: string | Buffer,
  passes: string,
  functionName?: string,
  flags: string[] = [],
) {
  return core.open(Buffer.from(text), {
    functionName,
    passes,
    flags,
    edits: [],
    ignoreOptnone: false,
    from: undefined,
  });
}

/** Opens one function in the page and in `core`, and measures its steps. */
export async function measureFunction(
  page: Page,
  core,
  screen,
  { text, passes, name },
  most: number,
  tally: Tally,
) {
  const steps = openInCore(core, text, passes, name).outcomes.length;
  if (steps === 0) return;
  await page.goto(`${process.env.SITE}?${new URLSearchParams({ passes, function: name })}`);
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name: "input.ll", mimeType: "text/plain", buffer: Buffer.from(text) });
  await page
    .locator(".stepper span")
    .filter({ hasText: new RegExp(`^0 / ${steps}$`) })
    .waitFor();
  if (screen.presents) await page.keyboard.press("p");
  await page.waitForTimeout(100);
  await measureSteps(page, core, steps, most, tally);
}
