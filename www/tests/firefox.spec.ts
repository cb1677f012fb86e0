// Playwright drives only a Firefox of its own, so these go through WebDriver BiDi.

import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { launch, type Page } from "puppeteer-core";
import { bailouts, DIST, serveFolder } from "./page";

const test = base.extend<{ firefox: Page }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  firefox: async ({}, use) => {
    const browser = await launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX,
      defaultViewport: { width: 1280, height: 720 },
      // Otherwise reading the clipboard asks, in a menu that no script can reach.
      extraPrefsFirefox: { "dom.events.testing.asyncClipboard": true },
    });
    await use(await browser.newPage());
    await browser.close();
  },
});

test.skip(!process.env.FIREFOX, "FIREFOX does not name one");

function shows(page: Page, selector: string, text: string) {
  const read = () => page.$eval(selector, (element) => element.textContent).catch(() => "");
  return expect.poll(read).toContain(text);
}

test("the main path and the clipboard work in Firefox", async ({ firefox: page }) => {
  const copy = async (name: string) => {
    await page.click(`[aria-label="${name}"]`);
    await shows(page, `[aria-label="${name}"]`, "Copied");
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await page.goto(`${process.env.SITE}?passes=break-crit-edges,spec-phis`);
  await shows(page, '[role="status"]', "%top → %join is critical");
  await (await page.$("input[type=file]"))!.uploadFile(
    fileURLToPath(new URL("../samples/counters.ll", import.meta.url)),
  );
  await shows(page, '[role="status"]', "5 blocks");
  await page.keyboard.press("ArrowRight");
  await shows(page, '[data-block="loop.latch_crit_edge"]', "br label %latch");
  expect(await copy("Copy IR")).toContain("loop.latch_crit_edge:");
  await page.click("button.run");
  await shows(page, '[data-block="add"]', "10 measured");
  const link = await copy("Copy link");
  await page.reload();
  await shows(page, '[data-block="add"]', "10 measured");

  await page.evaluate((text) => navigator.clipboard.writeText(text), bailouts(2));
  await page.click("button::-p-text(Paste)");
  await shows(page, '[data-block="b1"]', "br i1 %c");
  await page.goto("about:blank");
  await page.goto(link);
  await shows(page, '[data-block="add"]', "10 measured");
});

test("after one visit Firefox works offline", async ({ firefox: page }) => {
  const site = await serveFolder(DIST);
  await page.goto(site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await site.close();
  await page.goto(`${site.url}?lesson=2`);
  await shows(page, '[aria-label="Lesson"]', "Predict.");
});

test("the element steps in Firefox", async ({ firefox: page }, info) => {
  writeFileSync(info.outputPath("my file.ll"), bailouts(2));
  const element = `<script src="${process.env.SITE}cfg-scope.js"></script><cfg-scope src="my file.ll" step="1"></cfg-scope>`;
  writeFileSync(info.outputPath("index.html"), element);
  const site = await serveFolder(info.outputPath());
  await page.goto(site.url);
  const status = 'cfg-scope >>> [role="status"]';
  await shows(page, status, "%b0 → %exit");
  await page.click(status);
  await page.keyboard.press("ArrowRight");
  await shows(page, status, "%b1 → %exit");
  await site.close();
});
