import { expect, test } from "./page";

test("the same IR is prepared for two targets", async ({ tool, page }) => {
  await tool.visit();
  await tool.sample("A guard for counting zeros");
  await tool.press("End");
  expect(await tool.names("After")).toEqual(["cond.end", "cond.false", "entry"]);
  await page.getByLabel("Target").selectOption("x86-64");
  await expect(page.getByRole("button", { name: "No guard for cttz %zeros" })).toBeVisible();
  expect(await tool.names("After")).toEqual(["entry"]);
});

test("lowering the threshold shows FreshBBs, and saves visits", async ({ tool, page }) => {
  await tool.visit();
  await tool.sample("A select becomes a branch");
  const current = page.getByRole("table", { name: "Block visits" }).locator('[aria-current="true"]');
  await expect(current).toContainText("Ordinary");
  await page.getByLabel("Huge above").fill("0");
  await page.keyboard.press("Enter");
  await expect(current).toContainText("Huge");
  await tool.click("Round 2: FreshBBs only");
  await expect(tool.block("After", "entry")).toHaveClass(/fresh/);
  await tool.click("%entry leaves FreshBBs");
  await expect(tool.block("After", "entry")).not.toHaveClass(/fresh/);
  await expect(tool.block("Before", "entry")).toHaveClass(/fresh/);
});

test("a split condition shows what the old weights do, and needs -fast-isel", async ({ tool, page }) => {
  await tool.visit();
  await tool.sample("Splitting a branch on 'and'");
  // Both branches keep 70 : 30, so %inside is reached with 0.7 × 0.7.
  await expect(tool.sidebar).toContainText("49");
  expect(await tool.names("After")).toContain("entry.cond.split");
  await tool.drawn(() => page.getByLabel("-fast-isel").uncheck());
  expect(await tool.names("After")).toEqual(["done", "entry", "inside"]);
});
