// What users stored with earlier releases opens whole. The files in `stored` were recorded, and never change.

import { gunzipSync, gzipSync } from "node:zlib";
import { bailouts, expect, file, test } from "./page";

const recorded = (name: string) => JSON.parse(file(`www/tests/stored/${name}`));
const unpacked = (link: string) => JSON.parse(String(gunzipSync(Buffer.from(link.split(/#v\d\./)[1], "base64url"))));
const packed = (workspace) => `#v2.${gzipSync(JSON.stringify(workspace)).toString("base64url")}`;

for (const version of [1, 2]) {
  test(`each link of version ${version} opens at the IR that it was made at`, async ({ tool, page }) => {
    test.slow();
    for (const [label, { link, ir }] of Object.entries(recorded(`links-v${version}.json`))) {
      await tool.drawn(() => page.goto(process.env.SITE + link), page.url() === "about:blank" ? 0 : undefined);
      expect(await tool.copy("Copy IR"), label).toBe(ir);
      await expect(page.getByText("This is the nearest step"), label).toHaveCount(0);
    }
  });
}

test("the draft of version 1 becomes a document, once", async ({ tool, page }) => {
  await tool.visit();
  await page.evaluate(
    (draft) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("keyval-store");
        opening.onsuccess = () => {
          const writing = opening.result.transaction("keyval", "readwrite");
          writing.objectStore("keyval").put(draft, "cfgscope-draft");
          writing.oncomplete = resolve;
        };
      }),
    file("www/tests/stored/draft-v1.json"),
  );
  const next = await tool.newTab();
  await next.visit();
  await next.reload();
  expect(await next.copy("Copy IR")).toBe(recorded("links-v1.json")["a dump with from, edited"].ir);
  expect(await next.recent()).toEqual([recorded("draft-v1.json").name]);
});

test("a link finds its step and its edit when a pass takes other steps, or says that it cannot", async ({ tool, page }) => {
  await tool.visit("?passes=break-crit-edges");
  await tool.open(bailouts(5));
  await tool.press("ArrowRight");
  await tool.press("ArrowRight");
  await tool.setProbability("10");
  const [ir, workspace] = [await tool.copyIr(), unpacked(await tool.copy("Copy link"))];
  expect(workspace.edits).toMatchObject([{ function: "bailouts", at: { pass: "break-crit-edges", occurrence: 1, offset: 2 } }]);
  // As if the pass had had one more explanation when the link was made.
  workspace.edits[0].at.offset = workspace.view.step.at.offset = 3;
  await tool.drawn(() => page.goto(process.env.SITE + packed(workspace)));
  expect(await tool.copyIr()).toBe(ir);

  await tool.drawn(() => page.goto(process.env.SITE + packed({ ...workspace, passes: "lcssa" })));
  await expect(page.getByText("saved after step 3 of break-crit-edges")).toBeVisible();
  await expect(page.getByText("That pass is not in the pipeline")).toBeVisible();
  expect(unpacked(await tool.copy("Copy link")).edits).toEqual(workspace.edits);
});

test("a link shows the same blocks on another screen, after a zoom or only a pan", async ({ tool, page }) => {
  await tool.visit("?passes=break-crit-edges");
  await tool.open(bailouts(40));
  const middle = (tool) =>
    tool.pane("Start").evaluate((pane) => {
      const centre = (element) => element.getBoundingClientRect().top + element.getBoundingClientRect().height / 2;
      const distance = (block) => Math.abs(centre(block) - centre(pane));
      return [...pane.querySelectorAll("[data-block]")].sort((a, b) => distance(a) - distance(b))[0].dataset.block;
    });
  for (const key of ["ArrowDown", "+"]) {
    await page.keyboard.press(key);
    for (let left = 9; left > 0; left--) await page.keyboard.press("ArrowDown");
    const [link, other] = [await tool.copy("Copy link"), await tool.newTab()];
    await other.page.setViewportSize({ width: 1500, height: 900 });
    await other.visit("", link);
    expect(await middle(tool)).not.toMatch(/^b[012]$/);
    await expect.poll(() => middle(other)).toBe(await middle(tool));
    await other.page.close();
  }
});
