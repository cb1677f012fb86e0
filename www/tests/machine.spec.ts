// Machine code: a file, and the end of a dump.

import { expect, file, test } from "./page";

const inOrder = (pane) =>
  pane
    .locator("[data-block]")
    .evaluateAll((blocks) => blocks.sort((a, b) => a.offsetTop - b.offsetTop).map((it) => it.dataset.block));

test("a dump goes on to its layout, whose blocks glide, and keeps the place in a link", async ({
  tool,
  page,
}) => {
  await tool.visit();
  await tool.drawn(() =>
    tool.chooseNamed({ "dump.txt": file("tests/machine/after.txt"), "sum.c": file("tests/machine/sum.c") }),
  );
  await expect(page.getByRole("navigation")).toContainText("Machine code");
  await tool.press("End");
  await expect(tool.status).toContainText("leaves the loop's body, so %bb.4 falls through to %bb.6");
  await expect(tool.sourceLine("__builtin_expect")).toHaveClass(/lit-subject/);
  await tool.click("Run passes from here");
  await expect(tool.alert).toContainText("runs no pass");

  await tool.drawn(() => tool.click("Show the layout"));
  await tool.press("ArrowLeft");
  await page.evaluate(() => {
    const { animate } = Element.prototype;
    globalThis.gliding = new Set();
    Element.prototype.animate = function (frames, timing) {
      if (frames.translate) globalThis.gliding.add(this.dataset.block);
      return animate.call(this, frames, timing);
    };
  });
  await tool.press("ArrowRight");
  expect(await page.evaluate(() => [...globalThis.gliding])).toContain("bb.5");
  expect((await inOrder(tool.pane("Before"))).join()).toContain("bb.4,bb.5,bb.6");
  expect((await inOrder(tool.pane("After"))).join()).toContain("bb.4,bb.6,bb.7");

  await page.getByRole("table", { name: "The hottest taken jumps" }).getByRole("button").first().click();
  await expect(tool.sidebar).toContainText("It takes a jump");
  await expect(tool.sidebar).toContainText("takes no edits by hand");
  await tool.visit("", await tool.copy("Copy link"));
  await expect(tool.status).toContainText("block-placement");
  await expect(page.getByRole("button", { name: "Show the flow" })).toBeVisible();
});

test("a pasted file is drawn, searched and saved, and Run says why it cannot", async ({ tool, page }) => {
  const mir = file("tests/machine/inferred.mir");
  await tool.visit();
  await tool.drawn(() => tool.paste(mir));
  await expect(tool.status).toContainText("Machine code, with 8 blocks");
  await expect(tool.block("Start", "bb.0").locator(".ir-opcode").first()).toHaveText("TEST32rr");
  await expect(tool.block("Start", "bb.0")).not.toContainText("implicit");
  await tool.drawn(() => tool.inMenu("View", "All operands"));
  await tool.reload();
  await expect(tool.block("Start", "bb.0")).toContainText("implicit-def $eflags");
  await tool.search("bb.5");
  await expect(tool.sidebar).toContainText("It runs 0.25 times for each call");
  expect(String(await tool.exported("Machine code at this step"))).toBe(mir);

  await tool.click("Run");
  await expect(tool.alert).toContainText("machine code");
  await (await tool.editor()).fill(mir.replace("JMP_1 %bb.4", "JMP_1 %bb.9"));
  await expect(page.getByRole("alert").filter({ hasText: "no block %bb.9" })).toContainText("Line 25");
});

test("one print of IR stays a module for the passes that were chosen for it", async ({ tool, page }) => {
  await tool.visit("?passes=break-crit-edges");
  await tool.open(file("tests/machine/after.txt"));
  await tool.press("ArrowRight");
  await expect(tool.status).toContainText("is critical");
  await expect(page.getByRole("navigation")).not.toContainText("Machine code");
});
