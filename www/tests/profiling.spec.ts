import { readFileSync } from "node:fs";
import { expect, file, test } from "./page";

const binary = (name) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: readFileSync(new URL(`../../tests/profiles/${name}`, import.meta.url)),
});

test("a sample runs, and every edge gets its count", async ({ tool, page }) => {
  await page.setViewportSize({ width: 1600, height: 1000 });
  await tool.visit();
  await tool.sample("A few counters for every edge");
  await tool.click("Run");
  // 3 + 6 + … + 30
  await expect(tool.sidebar).toContainText("Returned 165");
  const labels = tool.pane("After").locator(".edge-label");
  // 10 of the 30 numbers divide, and the last of the 30 trips leaves the loop.
  await expect(labels).toHaveText([/^T .* 10 \w+$/, /^F .* 20 \w+$/, /^T .* 29 \w+$/, /^F .* 1 \w+$/]);
  await expect(tool.block("After", "loop")).toContainText("30 derived");
  await expect(tool.block("After", "add")).toContainText("10 measured");
  // Six edges and the caller's two; a tree of five blocks and the caller has five.
  await expect(tool.sidebar).toContainText(
    "Its 8 edges, those from and to the caller included, took 3 counters",
  );

  await tool.click("Step through the recovery");
  await expect(tool.status).toContainText("Matched");
});

test("the tables sort, and lead to the graph", async ({ tool, page }) => {
  await tool.visit();
  await tool.sample("Indirect calls and sizes");
  await tool.click("Run");
  await expect(page.getByLabel("Output")).toHaveText(`copied ${75 * 4 + 25 * 64} bytes`);
  await expect(tool.block("After", "overflow")).toHaveClass(/never/);
  const names = page.getByRole("table", { name: "Functions" }).getByRole("rowheader");
  await expect(names).toHaveText(["@main", "@small", "@large"]);
  await tool.click("Calls");
  await expect(names).toHaveText(["@small", "@large", "@main"]);
  await tool.click("Calls");
  await expect(names).toHaveText(["@main", "@large", "@small"]);
  await tool.click("@large");
  await expect(tool.block("After", "entry")).toContainText("25 measured");

  await tool.click("Values");
  await expect(page.locator(".histogram p")).toHaveText(["small 75", "large 25", "4 75", "64 25"]);
  await page.getByRole("button", { name: /^size in %copy/ }).click();
  await expect(tool.block("After", "copy")).toHaveClass(/selected/);
});

test("typed arguments show a wrong guess, and the path can be replayed", async ({ tool, page }) => {
  await tool.visit();
  await tool.sample("Guess against truth");
  await tool.click("Run and profile");
  await page.getByLabel("i32 %n").fill("80");
  await page.keyboard.press("Enter");
  await expect(tool.sidebar).toContainText("Returned 80");
  await tool.click("Guesses");
  const worst = page.getByRole("table", { name: "Guesses" }).getByRole("row").nth(1);
  await expect(worst.getByRole("cell")).toHaveText(["Zero heuristic", "37.5%", "100.0%", "50"]);

  await tool.click("Replay its path");
  for (const name of ["entry", "loop", "ascii", "latch", "loop"]) {
    await expect(page.locator(".block.replayed")).toHaveAttribute("data-block", name);
    await tool.click("Next block");
  }
  await expect(tool.sidebar).toContainText(`Visit 6 of ${1 + 3 * 80 + 1}`);

  await page.getByLabel("i32 %n").fill("eighty");
  await tool.click("Run");
  await expect(tool.sidebar).toContainText("It cannot start: 'eighty' will not do for i32 %n");
});

test("an endless run is stopped, and keeps its counts", async ({ tool }) => {
  await tool.visit("?passes=");
  await tool.open("define void @spin() {\nentry: br label %again\nagain: br label %again\n}");
  await tool.click("Run");
  await expect(tool.sidebar).toContainText(/Running: [1-9]/);
  await tool.click("Stop");
  await expect(tool.sidebar).toContainText("the run was stopped");
  await expect(tool.sidebar).toContainText("%again of @spin, at line 3");
  await expect(tool.block("After", "again")).toContainText(/[1-9].* (measured|derived)/);
});

test("a run counts the function as the passes before the counters leave it", async ({ tool }) => {
  await tool.visit("?passes=break-crit-edges,pgo-instr-gen");
  await tool.open(file("www/samples/counters.ll"));
  await tool.click("Run");
  await expect(tool.block("After", "loop.latch_crit_edge")).toContainText(/20 (measured|derived)/);
});

test("clang's profile opens with its IR, and its views are saved", async ({ tool, page }) => {
  await tool.visit("?passes=&function=work");
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles([binary("llvm22.profraw"), binary("program.ll")]);
  await expect(tool.sidebar).toContainText("Matched");
  await tool.click("Views");
  const saving = page.waitForEvent("download");
  await tool.click("Download PGORawCounts_work.dot");
  expect(readFileSync(await (await saving).path(), "utf8")).toMatch(/^digraph/);

  await page.locator("input[type=file]").last().setInputFiles(binary("front-end.profdata"));
  await expect(tool.alert).toContainText("-fprofile-generate");
});

test("a static function of another file is matched on request", async ({ tool, page }) => {
  await tool.visit("?passes=");
  const ir = (source) => `source_filename = "${source}"\ndefine internal void @f() { entry: ret void }`;
  await tool.open(ir("old.c"));
  await tool.click("Run");
  const saving = page.waitForEvent("download");
  await tool.click("Download the profile");
  const profile = readFileSync(await (await saving).path());
  await tool.open(ir("new.c"));
  await tool.choose(profile);
  await expect(tool.sidebar).toContainText("old.c;f");
  await tool.click("Match it anyway");
  await expect(tool.block("After", "entry")).toContainText("1 measured");
});
