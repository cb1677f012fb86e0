import { expect, file, test } from "./page";

const PICK = `define i32 @pick(i1 %c, i1 %d, i32 %n, ptr %p) !prof !0 {
top:
  br i1 %c, label %left, label %right, !prof !1
left:
  store i32 1, ptr %p
  br i1 %d, label %join, label %tail, !prof !2
right:
  br label %join
tail:
  %a = add i32 %n, 1
  %b = mul i32 %a, 3
  br label %join
dead:
  br label %join
join:
  %r = phi i32 [ 1, %left ], [ 2, %right ], [ %b, %tail ], [ 4, %dead ]
  %s = load i32, ptr %p
  ret i32 %r
}
!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 4, i32 1}
!2 = !{!"branch_weights", i32 1, i32 3}
`;

test.use({ permissions: ["clipboard-read", "clipboard-write"], viewport: { width: 1600, height: 1000 } });

test.beforeEach(async ({ tool }) => {
  await tool.visit("?passes=");
  await tool.open(PICK);
});

test("an edge is split, and that is undone and redone", async ({ tool, page }) => {
  const start = await tool.copyIr();
  await page.getByText("T 25% · 200").click();
  await tool.drawn(() => tool.click("Split this edge"));
  const split = await tool.copyIr();
  expect(split).toContain("br i1 %d, label %left.join_crit_edge, label %tail");
  expect(split).toContain("left.join_crit_edge: br label %join");
  expect(split).toContain("%r = phi i32 [ 1, %left.join_crit_edge ], [ 2, %right ]");
  await expect(tool.block("After", "left.join_crit_edge")).toContainText("200 runs");

  await tool.press("Control+z");
  expect(await tool.copyIr()).toBe(start);
  await tool.drawn(() => tool.click("Redo"));
  expect(await tool.copyIr()).toBe(split);
});

test("an edge without a label is selected by its line", async ({ tool, page }) => {
  await tool.block("Start", "right").locator("header").click();
  await tool.click("→ %join");
  const line = await page.locator(".halo.selected").evaluate((path: SVGPathElement) => {
    const { x, y } = path.getPointAtLength(6).matrixTransform(path.getScreenCTM()!);
    return { x, y };
  });
  await page.keyboard.press("Escape");
  await page.mouse.click(line.x + 3, line.y);
  await expect(tool.sidebar).toContainText("the only way out of %right");
  await expect(page.getByLabel("Probability in percent")).toBeDisabled();
});

test("some predecessors are split off, with a new phi", async ({ tool, page }) => {
  await tool.block("Start", "join").locator("header").click();
  await tool
    .block("Start", "left")
    .locator("header")
    .click({ modifiers: ["Shift"] });
  await page.getByRole("checkbox", { name: "%right" }).check();
  await tool.drawn(() => tool.click("Split off 2 predecessors"));
  const ir = await tool.copyIr();
  expect(ir).toMatch(/%r\.ph = phi i32 (\[ (1, %left|2, %right) \],? ){2}br label %join/);
  expect(ir).toMatch(/%r = phi i32 (\[ (%b, %tail|4, %dead|%r\.ph, %join\S+) \],? ){3}%s/);

  const part = (name: string) => tool.sidebar.getByRole("button", { name: new RegExp(`^${name}`) });
  await expect(part("Edges")).toContainText("2 moved, 1 new");
  await expect(part("Phis")).toContainText("1 mended, 1 new");
  await expect(part("Dominators")).toContainText("goes under %top");
  // %left stores and %right does not, so the new block needs a memory phi too.
  await tool.drawn(() => part("Memory SSA").click());
  await expect(tool.pane("After").locator(".block.added")).toContainText("MemoryPhi");
});

test("a branch is swapped, with its weights", async ({ tool, page }) => {
  await page.getByText("T 80% · 800").click();
  await tool.drawn(() => tool.click("Swap the branch"));
  const ir = await tool.copyIr();
  const [, condition, node] =
    /top: (%\S+) = xor i1 %c, true br i1 \1, label %right, label %left, !prof (!\d+)/.exec(ir)!;
  expect(condition).not.toBe("%c");
  expect(ir).toContain(`${node} = !{!"branch_weights", i32 1, i32 4}`);
  await expect(tool.pane("After").getByText("F 80% · 800")).toBeVisible();
});

test("a probability is typed and dragged in one step, and counts follow", async ({ tool, page }) => {
  await page.getByText("T 80% · 800").click();
  await page.getByLabel("Probability in percent").fill("40");
  await expect(tool.block("After", "tail")).toContainText("300 runs");
  const ir = await tool.copyIr();
  const node = /label %right, !prof (!\d+)/.exec(ir)![1];
  const [, yes, no] = new RegExp(`${node} = !{!"branch_weights", i32 (\\d+), i32 (\\d+)}`).exec(ir)!;
  expect(Number(yes) / (Number(yes) + Number(no))).toBeCloseTo(0.4, 6);

  const slider = (await page.getByRole("slider").boundingBox())!;
  await page.mouse.move(slider.x + slider.width * 0.4, slider.y + slider.height / 2);
  await page.mouse.down();
  await page.mouse.move(slider.x + slider.width + 9, slider.y + slider.height / 2, { steps: 8 });
  await page.mouse.up();
  await expect(tool.block("After", "tail")).toContainText("750 runs");

  await page.getByLabel("Probability in percent").fill("140");
  await expect(tool.sidebar).toContainText("from 0 to 100");
  await tool.drawn(() => tool.click("Undo"));
  await expect(tool.block("Start", "tail")).toContainText("600 runs");
});

test("a block is split and merged again, and a dead one is deleted", async ({ tool, page }) => {
  const start = await tool.copyIr();
  await tool.block("Start", "tail").locator("header").click();
  await page.getByText("Edit by hand", { exact: true }).click();
  await page.getByLabel("Instruction to split before").selectOption({ label: "%b = mul i32 %a, 3" });
  await tool.drawn(() => tool.click("Split before"));
  expect(await tool.copyIr()).toMatch(/%a = add i32 %n, 1 br label %(\S+) \1: %b = mul .* \[ %b, %\1 \]/);

  await tool.pane("After").locator(".block.added").click();
  await tool.drawn(() => tool.click("Merge into its predecessor"));
  expect(await tool.copyIr()).toBe(start);

  await tool.block("After", "dead").locator("header").click();
  await tool.drawn(() => tool.click("Delete the block"));
  expect(await tool.copyIr()).not.toContain("dead");
  await expect(tool.block("Before", "dead").locator("header")).toContainText("−");
});

test("what is not allowed is disabled, and says why", async ({ tool, page }) => {
  await tool.block("Start", "join").locator("header").click();
  await page.getByText("Edit by hand", { exact: true }).click();
  const reasons = {
    "Merge into its predecessor": /does not have exactly one predecessor/,
    "Delete the block": /still has an edge/,
    "Swap the branch": /does not end in a conditional br/,
  };
  for (const [name, why] of Object.entries(reasons)) {
    await expect(page.getByRole("button", { name })).toHaveAccessibleDescription(why);
    await expect(page.getByRole("button", { name })).toBeDisabled();
  }
  await tool.open(file("www/samples/exceptions.ll"));
  await page.locator(".edge-label", { hasText: "unwind" }).first().click();
  await expect(page.getByRole("button", { name: "Split this edge" })).toHaveAccessibleDescription(/pad/);
});

test("passes run after an edit, and edits that lose their place can be had back", async ({ tool, page }) => {
  await page.getByText("T 80% · 800").click();
  await tool.drawn(() => tool.click("Swap the branch"));
  await tool.drawn(() => page.getByLabel("Common pipelines").selectOption("break-crit-edges"));
  await tool.press("End");
  const ir = await tool.copyIr();
  expect(ir).toContain("label %right, label %left");
  expect(ir).toContain("left.join_crit_edge:");

  await tool.block("After", "dead").locator("header").click();
  await page.getByText("Edit by hand", { exact: true }).click();
  await tool.drawn(() => tool.click("Delete the block"));
  await tool.drawn(() => page.getByLabel("Common pipelines").selectOption("lcssa"));
  await expect(page.getByText("1 hand edit no longer fits")).toBeVisible();
  await tool.drawn(() => page.getByRole("button", { name: /^Make it/ }).click());
  expect(await tool.copyIr()).not.toContain("dead");
});
