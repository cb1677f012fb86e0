// A dump's steps open into decisions, and carry LLVM's remarks.

import { expect, file, test } from "./page";

const DUMP = file("tests/dumps/module-scope.txt");

test("the keys walk into a checked step and out, and a reload and a link stay inside", async ({
  tool,
  page,
}) => {
  const [bar, place] = [
    page.getByRole("group", { name: "Check against LLVM" }),
    page.locator(".stepper span"),
  ];
  await tool.visit();
  await tool.open(DUMP);
  await tool.drawn(() => tool.click("LoopRotatePass"));
  await expect(bar).toContainText("Checked");
  await tool.press("Enter");
  await expect(tool.status).toContainText("%head costs");
  await tool.press("ArrowRight");
  await expect(place).toHaveText("5.2 / 7");
  const [sentence, link] = [await tool.status.textContent(), await tool.copy("Copy link")];
  expect(await tool.copyIr()).toContain("body.lr.ph:");

  await tool.reload();
  await expect(tool.status).toHaveText(sentence!);
  const other = await tool.newTab();
  await other.visit("", link);
  await expect(other.status).toHaveText(sentence!);
  await other.press("ArrowLeft");
  await other.press("ArrowLeft");
  await expect(other.status).toContainText("LoopRotatePass changed the function");

  await page.bringToFront();
  await tool.press("ArrowRight");
  await tool.press("ArrowRight");
  await expect(tool.status).toContainText("LowerSwitchPass changed the function");
});

test("a step that ours does not arrive at shows where they part, and has no decisions", async ({
  tool,
  page,
}) => {
  await tool.visit();
  await tool.open(DUMP.replace(/(After LoopSimplifyPass[^]*?)icmp s/, "$1icmp u"));
  await tool.drawn(() => tool.click("LoopSimplifyPass"));
  await expect(page.getByRole("group", { name: "Check against LLVM" })).toContainText("No reasons");
  await expect(tool.sidebar).toContainText(/LLVM has.*icmp u.*cfgscope has.*icmp s/);
  await page.keyboard.press("Enter");
  await tool.press("ArrowRight");
  await expect(tool.status).toContainText("LCSSAPass changed the function");
});

test("a missed remark is listed as text, though its pass changed nothing", async ({ tool, page }) => {
  const remark = "t.c:4:3: remark: <b>not</b> removed [-Rpass-missed=dce]\n";
  await tool.visit();
  await tool.open(DUMP.replace("*** IR Dump After DCEPass on total", `${remark}$&`));
  await tool.drawn(() => page.getByRole("navigation").getByText("<b>not</b> removed").click());
  await expect(tool.sidebar).toContainText("<b>not</b> removedt.c:4:3DCEPass · missed");
});

test("a pass's options go through the field, the address and a link", async ({ tool, page }) => {
  const passes = "loop-rotate<no-header-duplication;prepare-for-lto>";
  await tool.visit(`?passes=${encodeURIComponent(passes)}`);
  await tool.open(file("www/samples/lcssa.ll"));
  const other = await tool.newTab();
  await other.visit("", await tool.copy("Copy link"));
  await expect(other.page.getByRole("textbox", { name: "Passes" })).toHaveValue(passes);
  await expect(other.alert).toHaveCount(0);
  await page.getByRole("textbox", { name: "Passes" }).fill("loop-rotate<sideways>");
  await page.keyboard.press("Enter");
  await expect(tool.alert).toContainText("no option 'sideways'");
});
