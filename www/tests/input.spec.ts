import { expect, file, SPLITTING, test } from "./page";

const CLAMP = file("www/samples/critical-edges.ll");
const CLAMP_BLOCKS = ["keep", "mid", "out", "top"];

test("pasted text, a dropped file and UTF-16 all open", async ({ tool, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await tool.visit();
  await page.evaluate((text) => navigator.clipboard.writeText(text), CLAMP);
  await tool.press("ControlOrMeta+v");
  expect(await tool.names("Start")).toEqual(CLAMP_BLOCKS);

  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["define void @f() { dropped: ret void }"], "f.ll"));
    return data;
  });
  await tool.drawn(() => page.getByRole("main").dispatchEvent("drop", { dataTransfer }));
  expect(await tool.names("Start")).toEqual(["dropped"]);

  await tool.open(Buffer.from(`\ufeff${CLAMP.replaceAll("\n", "\r\n")}`, "utf16le"));
  expect(await tool.names("Start")).toEqual(CLAMP_BLOCKS);
});

test("the graph follows typing, through an error", async ({ tool, page }) => {
  await tool.visit();
  await tool.open("define void @f() {\nfirst:\n  ret void\n}");
  await tool.click("Edit IR");
  await page.getByRole("textbox", { name: "LLVM IR" }).click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("second: br label %third\n");
  await expect(tool.alert).toContainText("Line 4, column 18: no block %third is defined");
  await expect(tool.alert).toContainText("second: br label %third");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("%third");
  await expect(tool.block("Start", "third")).toContainText("never defined");

  await page.keyboard.type("third: unreachable\n");
  await expect(tool.block("Start", "third")).toContainText(/unreachable$/);
  await expect(tool.alert).toHaveCount(0);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);

  await tool.sample("Critical edges");
  await tool.openRecent("input.ll");
  await expect(page.getByRole("textbox", { name: "LLVM IR" })).toContainText("third: unreachable");
});

test("a file that has no graph goes to the editor, and the old picture still steps", async ({
  tool,
  page,
}) => {
  await tool.visit();
  await tool.choose(CLAMP.replace("@clamp", ""));
  // As for LLVM, the parameters are now those of a function type, and must have no names.
  await expect(tool.alert).toContainText("Line 5, column 17: expected ',' or ')', found '%v'");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(1);
  await expect(tool.block("After", "top.join_crit_edge")).toBeVisible();
  await tool.press("ArrowLeft");
  await expect(tool.status).toContainText("as it was read");
  await expect(tool.alert).toHaveCount(1);
  await tool.open(CLAMP);
  await expect(tool.alert).toHaveCount(0);
});

test("an unknown pass gets the list of known ones, beside the graph", async ({ tool }) => {
  await tool.visit("?passes=licm");
  await expect(tool.alert).toContainText("pass 'licm'; the known passes are break-crit-edges, spec-phis");
  expect(await tool.names("Start")).toEqual(["join", "side", "top"]);
});

test("names stay text", async ({ tool, page }) => {
  await tool.visit(SPLITTING);
  const name = '"<img src=x onerror=alert(1)> \\22"';
  await tool.open(`define void @${name}(i1 %c) { ${name}: br i1 %c, label %x, label %x x: ret void }`);
  await tool.press("ArrowRight");
  await expect(tool.status).toContainText(`%${name}`);
  expect(await tool.names("Before")).toEqual(['<img src=x onerror=alert(1)> "', "x"]);
  await expect(page.locator('img[src="x"]')).toHaveCount(0);
});

test("the site works under a sub-path and asks for nothing outside it", async ({ tool, page, context }) => {
  const root = `${process.env.SITE}course/week-3/`;
  const outside: string[] = [];
  await context.route("**", async (route) => {
    const url = route.request().url();
    if (url.startsWith(root))
      return route.fulfill({ response: await route.fetch({ url: url.replace(root, process.env.SITE!) }) });
    outside.push(url);
    return route.abort();
  });
  await tool.visit("", root);
  await tool.click("Edit IR");
  await expect(page.getByRole("textbox", { name: "LLVM IR" })).toContainText("define i32 @mix");
  expect(outside).toEqual([]);
});

test("the editor opens at the function on show", async ({ tool, page }) => {
  await tool.visit("?function=funclets");
  await tool.open(file("tests/cases/every-instruction.ll"));
  await tool.click("Edit IR");
  await expect(page.locator(".cm-line", { hasText: "define void @funclets" })).toBeInViewport();
  await tool.pickFunction("values");
  await expect(page.locator(".cm-line", { hasText: "define double @values" })).toBeInViewport();
});
