// What an engineer comes for, from start to finish.

import { bailouts, expect, file, SPLITTING, test } from "./page";

test("find the pass that dropped a branch's weights in a dump", async ({ tool, page }) => {
  await tool.visit();
  await tool.open(file("tests/dumps/changed.txt"));
  await expect(tool.status).toContainText("7 changes");
  await page.getByLabel("Steps to list").selectOption("All passes");
  await page.getByRole("button", { name: "1 pass changes nothing" }).first().click();
  await expect(page.getByRole("navigation")).toContainText("DCEPass");
  await page.getByText("case 7: 1%").click();
  const history = page.getByRole("region", { name: "Weight history" });
  await expect(history).toContainText("SROAPass this print lacks the node !1");
  await expect(history.locator(".alarming")).toHaveText(/^LowerSwitchPass dropped the weights/);
  await tool.drawn(() => history.getByRole("button", { name: "LowerSwitchPass" }).click());
  await expect(tool.block("After", "body")).toContainText("br label %LeafBlock");
  await tool.press("]");
  await expect(tool.block("After", "LeafBlock")).toContainText("br i1 %SwitchLeaf");

  await tool.drawn(() => tool.click("Run passes from here"));
  await tool.drawn(() => page.getByRole("button", { name: /^break-crit-edges \d/ }).click());
  await tool.press("ArrowRight");
  await expect(tool.status).toContainText("is critical");
  await tool.drawn(() => tool.click("Back to the timeline"));
  await expect(tool.status).toContainText("LowerSwitchPass");
});

/** 125 loops in a row, of which each goes round as often as its bound says. */
function loops(bound: (index: number) => number) {
  const loop = (i: number) => `
    pre${i}: br label %head${i}
    head${i}: %i${i} = phi i32 [ 0, %pre${i} ], [ %n${i}, %latch${i} ]  br label %body${i}
    body${i}: %n${i} = add i32 %i${i}, 1  br label %latch${i}
    latch${i}: %c${i} = icmp ult i32 %n${i}, ${bound(i)}  br i1 %c${i}, label %head${i}, label %pre${i + 1}`;
  return `define void @main() { ${Array.from({ length: 125 }, (_, i) => loop(i)).join("")} pre125: ret void }`;
}

test("find the hottest loop of a 500-block function given its profile", async ({ tool, page }) => {
  const ir = loops((index) => (index === 87 ? 5000 : 10 + index));
  await tool.visit("?passes=");
  await tool.open(ir);
  await tool.click("Run");
  const profile = await tool.saved(() => tool.click("Download the profile"));
  await tool.open(ir);
  await tool.open(profile);
  await expect(tool.block("After", "head87")).toBeInViewport();
  await tool.press("ArrowLeft");
  await expect(tool.block("After", "head87")).toBeHidden();
  await tool.inMenu("View", "Hottest block");
  await expect(tool.block("After", "head87")).toBeInViewport();
  await expect(tool.sidebar).toContainText("Count: 5,000");
  await tool.drawn(() => tool.click("Fold the loop %head87"));
  await expect(tool.block("After", "head87")).toContainText("a loop of 3 blocks");
  await expect(page.getByRole("img", { name: "Minimap" })).toBeVisible();
});

test("paste a lone function and learn why a select became a branch", async ({ tool, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await tool.visit();
  const lone = /^define[^]*^}/m.exec(file("www/samples/cgp/selects.ll"))![0];
  await page.evaluate((text) => navigator.clipboard.writeText(text), `Why?\n\`\`\`llvm\n${lone}\n\`\`\``);
  await tool.press("ControlOrMeta+v");
  await expect(tool.sidebar).toContainText("lacks the !prof data in !0, !1");
  await tool.drawn(() => page.getByLabel("Common pipelines").selectOption("codegenprepare"));
  await tool.drawn(() => page.getByLabel("Target").selectOption("x86-64"));
  await tool.drawn(() => page.getByRole("button", { name: "Branch for select %scale" }).click());
  await expect(tool.status).toContainText("%ratio is expensive, and only one side of %scale needs it");
});

test("keys search, follow edges, and show the neighbourhood", async ({ tool, page }) => {
  await tool.visit("?passes=");
  await tool.open(bailouts(600));
  await tool.search("b417");
  await expect(tool.block("Start", "b417")).toBeInViewport();
  await page.keyboard.press("k");
  await expect(tool.block("Start", "b416")).toHaveAttribute("aria-current", "true");
  await tool.press("n");
  expect(await tool.names("Start")).toEqual(
    expect.arrayContaining(["b414", "b415", "b416", "b417", "b418", "exit"]),
  );
  await expect(page.locator(".stub")).toHaveCount(2);
  await page.keyboard.press("e");
  await tool.press("j");
  await expect(tool.block("Start", "exit")).toHaveAttribute("aria-current", "true");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Go to the hottest block");
});

test("a value shows its uses, and the list its refusals", async ({ tool, page }) => {
  await tool.visit();
  await tool.block("After", "join").getByText("%y", { exact: true }).first().click();
  await expect(page.getByRole("region", { name: "Uses" })).toContainText(/2 uses.*%prod = mul.*%diff = sub/);
  await page.getByLabel("Steps to list").selectOption("Refusals only");
  await tool.press("ArrowRight");
  await expect(tool.status).toContainText("%y is not speculated");
  await expect(page.getByRole("navigation").getByRole("button")).toHaveCount(2);
});

test("functions are demangled, searched and sorted, and two files are compared", async ({ tool, page }) => {
  const ir = `${bailouts(3)}\ndefine void @_ZN2ns4spinEb(i1 %c) { a: br label %b b: br i1 %c, label %b, label %z z: ret void }`;
  await tool.visit(SPLITTING);
  await tool.open(ir);
  await page.keyboard.press("g");
  await tool.click("Heat");
  await expect(page.getByRole("dialog").getByRole("option").first()).toHaveText(
    /ns::spin\(bool\).*×32.*1 step/,
  );
  await page.keyboard.press("Escape");
  await tool.drawn(() => tool.chooseAll([ir, ir.replace("label %b, label %z", "label %z, label %z")]));
  await expect(tool.status).toHaveText("From 0.ll to 1.ll: 1 block changed.");
});
