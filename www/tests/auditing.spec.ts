import { expect, file, test } from "./page";

const COLLATZ = file("tests/hot/collatz.ll");
const HARMED = file("tests/dumps/weights-harmed.txt");

const rowsOf = (page, table) => page.getByRole("table", { name: table }).locator("tbody tr");

test("IR with counts has hot tables that sort, copy and lead to their places", async ({ tool, page }) => {
  await tool.visit();
  await tool.open(COLLATZ);
  await tool.click("what is hot");
  // As llvm-cov has it.
  await expect(rowsOf(page, "Hottest lines").first()).toHaveText("collatz.c:11 @steps60,542");
  await rowsOf(page, "Hottest lines").first().click();
  await expect(tool.functionName).toContainText("steps");
  await expect(tool.block("Start", "while.cond")).toHaveClass(/selected/);

  await tool.click("Loops");
  await tool.click("Trips each");
  expect(await tool.copy("Copy as text")).toBe(
    "Loop\tEntries\tTrips each\tCount\n" +
      "%for.cond collatz.c:27 @main\t1\t1,001\t1,001\n" +
      "%while.cond collatz.c:11 @steps\t1,000\t60.5\t60,542\n",
  );
});

test("the hot tables are estimates until a run counts", async ({ tool, page }) => {
  await tool.visit();
  await tool.open(file("www/samples/pgo-guess.ll"));
  await tool.click("Hot spots");
  await expect(tool.sidebar).toContainText("Static estimates");
  await tool.click("Branches");
  await expect(rowsOf(page, "Hottest branches").first()).toContainText("×");
  await tool.click("Run");
  await expect(tool.sidebar).toContainText("Returned");
  await tool.click("Hot spots");
  await expect(rowsOf(page, "Hottest branches").filter({ hasText: "heuristic" }).first()).toBeVisible();
  await expect(tool.sidebar).not.toContainText("Static estimates");
});

test("a finding marks its step, and leads to its branch in any function", async ({ tool, page }) => {
  const marked = page.getByRole("navigation", { name: "Steps" }).getByRole("button", { name: /harms/ });
  await tool.visit();
  await tool.open(HARMED);
  await tool.pickFunction("inverted");
  await tool.click("Audit of the profile");
  await expect(rowsOf(page, "Findings")).toHaveCount(3);
  await expect(marked).toHaveCount(0);
  await rowsOf(page, "Findings").filter({ hasText: "@either" }).click();
  await expect(tool.status).toContainText("SimplifyCFGPass changed the function");
  await expect(tool.block("After", "entry")).toHaveClass(/selected/);
  await expect(tool.sidebar).toContainText("The branch had the weights 900:100");
  await expect(marked).toHaveText("SimplifyCFGPass");

  await tool.reload();
  await expect(marked).toHaveText("SimplifyCFGPass");
  await expect(page.getByRole("region", { name: "Harm to the profile" })).toContainText("dropped in %entry");
});

test("a shifted count is charted, and the tolerance hides it", async ({ tool, page }) => {
  const print = (pass, text) => `; *** IR Dump After ${pass} on steps ***\n${text}`;
  await tool.visit();
  await tool.open(print("First", COLLATZ) + print("Second", COLLATZ.replace("i32 39889,", "i32 19653,")));
  await tool.click("Audit of the profile");
  await rowsOf(page, "Findings").filter({ hasText: "%if.else" }).click();
  await expect(tool.block("After", "if.else")).toHaveClass(/selected/);
  await page.getByLabel("Tolerance").fill("50");
  await page.keyboard.press("Tab");
  await expect(tool.sidebar).toContainText("No pass that can be seen here");
  await tool.click("This step");
  // Half of 59,542.
  const chart = page.getByRole("img", { name: "between 19,653 and 29,771" });
  await chart.locator("rect").first().click();
  await expect(tool.block("Start", "if.else")).toContainText("19,653");
});

test("an audit can be cancelled, and started again", async ({ tool, page }) => {
  await tool.visit();
  await tool.open(HARMED);
  await tool.click("Audit of the profile");
  await expect(rowsOf(page, "Findings")).toHaveCount(3);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.getByLabel("Tolerance").fill("20");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("progressbar", { name: "Auditing" })).toBeVisible();
  await tool.click("Cancel");
  await page.clock.resume();
  await tool.click("Start again");
  await expect(rowsOf(page, "Findings")).toHaveCount(3);
});
