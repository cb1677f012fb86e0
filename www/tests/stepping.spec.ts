import { bailouts, expect, file, SPLITTING, test } from "./page";

test.use({ viewport: { width: 1440, height: 900 } });

test("it opens on a sample, at a step that changes the graph", async ({ tool, page }) => {
  await tool.visit();
  await expect(tool.status).toContainText("The edge %top → %join is critical");
  await expect(page.locator('[role="status"]')).toHaveCount(1);
  await expect(tool.alert).toHaveCount(0);
  expect(await tool.names("Before")).toEqual(["join", "side", "top"]);
  expect(await tool.names("After")).toEqual(["join", "side", "top", "top.join_crit_edge"]);
  await expect(tool.block("After", "top.join_crit_edge").locator("header")).toContainText("+");
});

test("the arrow keys walk through both passes, with a reason, a diff and a ledger", async ({
  tool,
  page,
}) => {
  await tool.visit(SPLITTING);
  await tool.open(file("www/samples/speculate.ll"));
  await expect(tool.status).toContainText("as it was read");
  const sidebar = page.getByRole("complementary");

  await tool.press("ArrowRight");
  await tool.press("ArrowRight");
  await expect(tool.status).toContainText("%x is accepted");
  await expect(sidebar).toContainText("Saving = 2");
  await expect(sidebar).toContainText("Cost = 1 × (2 predecessors − 1) = 1");
  await tool.press("ArrowRight");
  await expect(tool.status).toContainText("%y is not speculated");
  await expect(sidebar).toContainText("Cost = 2 × (2 predecessors − 1) = 2");
  await tool.press("ArrowRight");
  await expect(tool.block("After", "side")).toContainText("+%sum.0 = add i32 %a, 7");
  await expect(tool.block("Before", "join")).toContainText("−%sum = add i32 %a, %x");
  await expect(sidebar.locator(".added").first()).toContainText("%sum.1 = add i32 %a, 11");
  await expect(page.locator('[aria-current="step"]')).toHaveText("Speculate around %x");

  await tool.press("ArrowLeft");
  await expect(tool.status).toContainText("%y is not speculated");
  await expect(tool.block("After", "join")).toContainText("%sum = add i32 %a, %x");
  await tool.drawn(() => tool.click("Start"));
  expect(await tool.names("Start")).toEqual(["join", "side", "top"]);
});

test("presses faster than the core are all counted", async ({ tool, page }) => {
  await tool.visit(SPLITTING);
  await tool.open(bailouts(300));
  for (let press = 0; press < 25; press++) await page.keyboard.press("ArrowRight");
  await expect(tool.status).toContainText("%b24 → %exit");
});

test("the samples are grouped by pass, and the first of each plays to its end", async ({ tool, page }) => {
  await tool.visit();
  await tool.click("Samples");
  await expect(page.locator(".palette .heading").nth(1)).toContainText("break-crit-edges");
  const titles = await page.locator(".palette .heading + li b").allTextContents();
  expect(titles.length).toBeGreaterThanOrEqual(8);
  await page.keyboard.type("lcssa closing");
  await expect(page.getByRole("dialog").getByRole("option")).toHaveText([/Closing loops with phis/]);
  await page.keyboard.press("Escape");
  for (const title of titles) {
    await tool.sample(title);
    const next = page.getByRole("button", { name: "Next step" });
    await expect(page.locator(".stepper span")).not.toHaveText("0 / 0");
    if (await next.isEnabled()) await tool.press("End");
    await expect(next).toBeDisabled();
    await expect(tool.alert).toHaveCount(0);
  }
});

test("edges show probabilities and counts, and say why", async ({ tool, page }) => {
  await tool.visit();
  await tool.open(file("www/samples/profile.ll"));
  // The Collatz sequences of 1 to 1000 have 19,653 odd steps among 59,542.
  await expect(page.getByText("T 33.01% · 19,653")).toHaveAttribute("title", /weight 19653 of 59542/);
  await expect(tool.block("Start", "loop")).toContainText("59,542 runs");
  await tool.block("Start", "loop").locator("header").click();
  await expect(page.getByRole("complementary")).toContainText("!prof !2");
});

test("the URL chooses the pipeline and the function, also for a file opened later", async ({
  tool,
  page,
}) => {
  await tool.visit("?passes=spec-phis&function=wide");
  await expect(tool.alert).toHaveCount(0);
  await expect(tool.functionName).toContainText("mix");
  await tool.open(file("tests/cases/spec-phis-costs.ll"));
  await expect(tool.functionName).toContainText("wide");
  await tool.press("ArrowRight");
  await expect(tool.status).toContainText("%x is not speculated");

  await tool.pickFunction("parallel");
  await page.getByRole("textbox", { name: "Passes" }).fill("break-crit-edges");
  await tool.press("Enter");
  await tool.press("ArrowRight");
  await expect(tool.status).toContainText("%top has 3 successors");
  expect(new URL(page.url()).search).toBe("?passes=break-crit-edges&function=parallel");
});

test("an optnone function is skipped until the user asks", async ({ tool }) => {
  await tool.visit(SPLITTING);
  await tool.open(file("tests/cases/optnone-function.ll"));
  await expect(tool.status).toContainText("optnone");
  await tool.drawn(() => tool.click("Run anyway"));
  await tool.press("ArrowRight");
  await expect(tool.status).toContainText("%entry.join_crit_edge");
});
