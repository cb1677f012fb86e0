// Playwright drives only a Firefox of its own, so this one goes through WebDriver BiDi.

import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";

test("the main path works in Firefox", async () => {
  test.skip(!process.env.FIREFOX, "FIREFOX does not name one");
  const browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    defaultViewport: { width: 1280, height: 720 },
  });
  try {
    const page = await browser.newPage();
    const shows = (selector, text) =>
      expect
        .poll(() =>
          page.evaluate((selector) => document.querySelector(selector)?.textContent ?? "", selector),
        )
        .toContain(text);
    await page.goto(`${process.env.SITE}?passes=break-crit-edges,spec-phis`);
    await shows('[role="status"]', "%top → %join is critical");
    await (await page.$("input[type=file]"))!.uploadFile(
      fileURLToPath(new URL("../samples/counters.ll", import.meta.url)),
    );
    await shows('[role="status"]', "5 blocks");
    await page.keyboard.press("ArrowRight");
    await shows('[data-block="loop.latch_crit_edge"]', "br label %latch");
    await page.click("button.run");
    await shows('[data-block="add"]', "10 measured");
    await page.reload();
    await shows('[data-block="add"]', "10 measured");
  } finally {
    await browser.close();
  }
});
