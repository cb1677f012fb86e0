// The first screen, the panels, and which passes a file opens with.

import { bailouts, expect, file, test } from "./page";

test.use({ viewport: { width: 1440, height: 900 } });

test("the first screen says what the tool is for, offers three ways in, and little else", async ({
  tool,
  page,
}) => {
  await tool.visit();
  await expect(page.getByRole("banner")).toContainText("See why LLVM changes your control flow");
  for (const name of ["Open your code", "Lessons", "Copy link", "Copy IR"])
    await expect(page.getByRole("button", { name, exact: true })).toBeVisible();
  await expect(page.getByLabel("Samples")).toBeVisible();
  const controls = page
    .locator(":is(button, select, input):not(.steps *, .inspector *)")
    .filter({ visible: true });
  expect(await controls.count()).toBeLessThan(30);
});

test("panels are hidden and resized, and stay so after a reload", async ({ tool, page }) => {
  await tool.visit();
  const width = async () => (await page.getByRole("main").boundingBox()).width;
  const usual = await width();
  const { x, y } = await page.getByRole("separator", { name: "Width of the details" }).boundingBox();
  await page.mouse.move(x + 4, y + 200);
  await page.mouse.down();
  await page.mouse.move(x - 96, y + 200);
  await page.mouse.up();
  await expect.poll(width).toBeCloseTo(usual - 100, -1);
  await tool.click("Hide the steps");
  await expect(page.getByRole("navigation")).toBeHidden();
  const chosen = await width();
  await tool.visit();
  expect(await width()).toBe(chosen);
  await tool.click("Hide the details");
  await expect.poll(width).toBe(1440);
  await tool.choose("define void @f() { oops }");
  await page.getByRole("button", { name: /^Line 1/ }).click();
  await expect(page.getByRole("textbox", { name: "LLVM IR" })).toBeVisible();
});

test("the panes stack for a wide picture, and stand side by side for a tall one", async ({ tool }) => {
  const isStacked = async () =>
    (await tool.pane("Before").boundingBox()).y < (await tool.pane("After").boundingBox()).y;
  await tool.visit("?passes=break-crit-edges");
  expect(await isStacked()).toBe(false);
  const cases = [1, 2, 3].map((i) => `i8 ${i}, label %the.case.${i}`).join(" ");
  const blocks = [1, 2, 3].map((i) => `the.case.${i}: br label %end`).join("\n");
  await tool.open(
    `define void @f(i8 %n) { top: switch i8 %n, label %end [${cases}] ${blocks} end: ret void }`,
  );
  await tool.press("ArrowRight");
  await expect.poll(isStacked).toBe(true);
});

test("a file opens with no passes, and each is offered with its number of steps", async ({ tool, page }) => {
  await tool.visit();
  await tool.open(bailouts(7));
  await expect(page.getByRole("textbox", { name: "Passes" })).toHaveValue("");
  await expect(page.getByRole("button", { name: "lcssa 0 steps" })).toBeVisible();
  await tool.drawn(() => tool.click("break-crit-edges 7 steps"));
  await expect(page.locator(".stepper span")).toHaveText("0 / 7");
  await page.reload();
  await expect(page.locator(".stepper span")).toHaveText("0 / 7");
  await tool.open(bailouts(3));
  await expect(page.locator(".stepper span")).toHaveText("0 / 0");
});

test("a file's RUN lines choose passes, triple and flags, unless the user has", async ({ tool, page }) => {
  const text = `; RUN: opt -passes='instcombine,break-crit-edges' -S %s | FileCheck %s
    ; RUN: opt -passes='require<profile-summary>,function(codegenprepare)' \\
    ; RUN:   -mtriple=riscv64 -cgpp-huge-func=3 -S < %s
    ${bailouts(2)}`;
  const passes = page.getByRole("textbox", { name: "Passes" });
  await tool.visit();
  await tool.open(text);
  await expect(passes).toHaveValue("codegenprepare");
  await expect(tool.sidebar).toContainText(/-mtriple=riscv64.*-cgpp-huge-func=3/);
  await tool.drawn(() => page.getByLabel("RUN line").selectOption({ index: 1 }));
  await expect(passes).toHaveValue("break-crit-edges");
  await expect(page.getByText("has instcombine, which cfgscope lacks")).toBeVisible();
  await expect(tool.sidebar).not.toContainText("riscv64");
  await tool.visit("?passes=lcssa");
  await tool.open(text);
  await expect(passes).toHaveValue("lcssa");
});

test("a dump's list hides idle passes, and filters by what a pass changed", async ({ tool, page }) => {
  const [rows, filter] = [page.getByRole("navigation").getByRole("button"), page.getByLabel("Steps to list")];
  await tool.visit();
  await tool.open(file("tests/dumps/module-scope.txt"));
  await expect(rows).toHaveCount(8);
  await filter.selectOption("Changed the graph");
  await expect(rows).toHaveText(["Start", "LoopSimplifyPass", "LoopRotatePass", "LowerSwitchPass"]);
  await filter.selectOption("Changed the weights");
  await expect(rows).toHaveText(["Start", "LowerSwitchPass"]);
  await tool.press("ArrowRight");
  await expect(tool.status).toContainText("LowerSwitchPass");
  await expect(page.getByRole("button", { name: "Next step" })).toBeDisabled();
});
