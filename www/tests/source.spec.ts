// Source files beside IR with line tables.

import { expect, file, test } from "./page";

const SOURCE = file("www/samples/c/1-collatz.c").replace(/^\/\/ \w+:.*\n/gm, "");

/** The sample's `main` once `collatz` is inlined, as IR that has nothing to do with the compiler any more. */
async function openInlined(tool, files) {
  await tool.visit();
  await tool.drawn(() => tool.click("Write C"));
  await tool.pickFunction("main");
  await tool.drawn(() => tool.page.getByRole("navigation").getByText("InlinerPass").first().click());
  const ir = await tool.copy("Copy IR");
  await tool.drawn(() => tool.chooseNamed({ "collatz.ll": ir, ...files }));
}

test("lines and blocks light each other through the steps, and after a reload", async ({ tool, page }) => {
  await openInlined(tool, {});
  await tool.drawn(() => tool.chooseNamed({ "collatz.c": SOURCE.replaceAll("\n", "\r\n") }));
  await tool.drawn(() => page.getByRole("button", { name: /^break-crit-edges \d/ }).click());
  await tool.reload();
  await tool.sourceLine("steps++").click();
  await expect(page.locator(".block.of-line")).toHaveAttribute("data-block", "while.body.i");
  await tool.press("End");
  await tool.press("Home");
  await expect(page.locator(".block.of-line")).toHaveAttribute("data-block", "while.body.i");

  await tool
    .block("Start", "while.body.i")
    .locator(".line", { hasText: "%inc.i = add" })
    .click({ position: { x: 4, y: 8 } });
  await expect(page.locator(".lit-instruction")).toHaveText([/steps\+\+/, /collatz\(n\)/]);
  await expect(tool.sourceLine("n % 2")).toHaveClass(/lit-block/);
  await expect(tool.sidebar).toContainText("From collatz.c:19:17, by way of collatz at collatz.c:11:10");

  await tool.inMenu("View", "Source lines");
  await expect(tool.block("Start", "while.body.i")).toContainText(
    /19 +int steps = collatz\(n\);.*↳ 7 +if \(n % 2 == 0\)/,
  );
  expect(String(await tool.exported("Save slides"))).toContain("<li>  while (n != 1) {</li>");

  await tool.pickFunction("collatz");
  await tool.search("collatz.c:23");
  await expect(tool.functionName).toContainText("main");
  await expect(tool.sourceLine("printf")).toHaveClass(/lit-block/);
});

test("a file with another checksum is used only when the user says so", async ({ tool }) => {
  await openInlined(tool, { "collatz.c": `${SOURCE}// <b>later</b>\n` });
  await expect(tool.sidebar).toContainText("its checksum differs");
  expect(await tool.gutter()).toEqual([]);
  await tool.click("Use it anyway");
  await expect.poll(async () => (await tool.gutter()).length).toBeGreaterThan(4);
  await tool.click("Remove collatz.c");
  await expect(tool.source).toHaveCount(0);
});
