// C, C++ and bitcode, through the clang in the page. Loading it takes seconds, so each test does much with it.

import { readFileSync } from "node:fs";
import { expect, file, test } from "./page";

const PROGRAM = `#include <stdio.h>
#include "lib/odd.h"
int main(void) {
  int n, odds = 0;
  while (scanf("%d", &n) == 1)
    if (is_odd(n))
      odds += printf("%d ", n) > 0;
  printf("are %d\\n", odds);
}
`;
const HEADER = "static int is_odd(int n) { return n % 2; }\n";

test("a C file is stepped, mended, run, optimised with its profile and shared, all within the site", async ({
  tool,
  page,
  browser,
}) => {
  const requests: string[] = [];
  page.context().on("request", (request) => requests.push(request.url()));
  await tool.visit();
  expect(requests.join()).not.toContain("clang");
  await tool.drawn(() => tool.chooseNamed({ "odd.h": HEADER, "odds.c": PROGRAM }));
  await tool.drawn(() => page.getByRole("navigation").getByText("LoopRotatePass").click());
  await expect(page.getByRole("group", { name: "Check against LLVM" })).toContainText("Checked");
  await expect(tool.sourceLine("while (scanf")).toHaveClass(/lit-subject/);

  await tool.sourceLine("int n, odds").click();
  await page.keyboard.press("End");
  await page.keyboard.type(" /*é*/ oops");
  await expect(tool.alert).toContainText("odds.c, line 4, column 26: use of undeclared identifier 'oops'");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("oops");
  await expect(tool.status).toContainText("LoopRotatePass");
  // This adds steps before the one on show.
  await tool.drawn(() => page.keyboard.type(": if (0 * odds) goto oops;"));
  await expect(tool.alert).toHaveCount(0);
  await expect(tool.status).toContainText("LoopRotatePass");
  await tool.drawn(() => tool.source.fill(PROGRAM));

  await tool.click("Run and profile");
  await page.getByLabel("Standard input").fill("1 2 3\n5");
  await tool.click("Run");
  await expect(page.getByLabel("Output")).toHaveText("1 3 5 are 3");
  await expect.poll(() => tool.gutter()).toEqual(["1", "5 80%→6", "4 75%→7", "3", "1", "1"]);

  await tool.drawn(() => tool.click("Optimise with this profile"));
  await expect(page.getByText("Built with the profile")).toBeVisible();
  expect(await tool.copyIr()).toContain('"function_entry_count", i64 1}');
  await page.getByLabel("Optimisation").selectOption("O1");
  await tool.click("Run and profile");
  await page.getByLabel("Standard input").fill("1 1 1 1 1 1 2");
  await tool.source.fill(`${PROGRAM}// changed`);
  await tool.click("Run again");
  await expect.poll(async () => (await tool.gutter()).join()).toContain("7 86%→7,6");
  await tool.drawn(() => tool.click("Compare with and without"));
  await expect(tool.status).toContainText("From -O1 to -O1 with the profile");
  await expect(tool.block("Before", "entry")).toContainText("×1");
  await expect(tool.block("After", "entry")).toContainText("1 run");

  const [link, elsewhere] = [await tool.copy("Copy link"), await browser.newContext()];
  const later: string[] = [];
  elsewhere.on("request", (request) => later.push(request.url()));
  const other = await tool.newTab(elsewhere);
  await other.page.goto(link);
  await expect(other.page.getByText(/needs clang.*\d\d MB/)).toBeVisible();
  await expect(other.sourceLine("while (scanf")).toBeVisible();
  expect(later.join()).not.toContain(".part");
  await other.drawn(() => other.click("Download and compile"));
  await expect(other.block("After", "entry")).toContainText("1 run");
  await elsewhere.close();
  expect([...requests, ...later].filter((url) => !url.startsWith(process.env.SITE!))).toEqual([]);
});

test("C++ with <vector> opens, and the page outlives a runaway template, a crash and a cancel", async ({
  tool,
  page,
}) => {
  await tool.visit();
  const total =
    "#include <vector>\nint total(std::vector<int> &all) { int sum = 0; for (int x : all) sum += x; return sum; }";
  await tool.drawn(() => tool.chooseNamed({ "total.cpp": total }));
  await expect(tool.functionName).toContainText("total(std::");
  await expect(page.getByRole("navigation")).toContainText("InlinerPass");

  await tool.source.fill(
    "template <int N> struct A { static const int v = A<N + 1>::v; };\nint f() { return A<0>::v; }",
  );
  await expect(tool.alert).toContainText(/too deeply|maximum depth/);
  await tool.source.fill("#pragma clang __debug crash");
  await expect(tool.alert).toContainText("Clang crashed");
  await page.getByLabel("Compiler flags").fill("-fconstexpr-steps=2000000000");
  await tool.source.fill("constexpr int spin() { for (;;); return 0; }\nconstexpr int x = spin();");
  await tool.click("Cancel");
  await expect(tool.alert).toContainText("Cancelled");
  await expect(tool.functionName).toContainText("total(std::");

  await page.getByLabel("Optimisation").selectOption("O0");
  await tool.source.fill(`#include <stdint.h>
    static_assert(SIZE_MAX == (__SIZE_TYPE__)-1);
    int half(int x) { int y = x / 2; return y; }`);
  await page.getByRole("button", { name: /^mem2reg \d+ steps/ }).click();
  await expect(tool.functionName).toContainText("half(int)");
  expect(await tool.copyIr()).not.toContain("optnone");
});

test("bitcode keeps its target, checks have generic costs, and stored programs and lessons open", async ({
  tool,
  page,
}) => {
  await tool.visit();
  const bitcode = readFileSync(new URL("../../tests/inputs/llvm12.bc", import.meta.url));
  await tool.drawn(() => tool.chooseNamed({ "old.bc": bitcode }));
  expect(await tool.copyIr()).toContain(
    'target datalayout = "E-p:16:16-i64:32" target triple = "msp430-none-elf"',
  );
  await tool.chooseNamed({ "cut.bc": bitcode.subarray(0, 400) });
  await expect(tool.alert).toContainText("cut.bc was not opened: it is damaged");

  // With the costs of x86, step 20 would end otherwise.
  const [findPair] = /int find_pair[^]*?\n}/.exec(file("xtask/sources/flow.c"))!;
  await tool.drawn(() => tool.paste(findPair));
  for (let step = 0; step < 20; step++) await page.keyboard.press("ArrowRight");
  await expect(page.locator(".stepper span")).toContainText("20 /");
  await expect(tool.status).toContainText("SimplifyCFGPass");
  await expect(page.getByRole("group", { name: "Check against LLVM" })).toContainText("Checked");

  await tool.open(file("www/tests/stored/program-v2.json"));
  await expect(tool.status).toContainText("SROAPass");
  await expect(tool.block("After", "entry")).toContainText("3   return x < LIMIT ? LOW : 1;");
  expect(await tool.copyIr()).toMatch(/aarch64.*icmp slt i32 %x, 7.*i32 -3/);

  await tool.open(file("www/tests/stored/lesson-v2.md"));
  await page.getByLabel("Your answer").selectOption("%entry → %if.end");
  await tool.click("Check");
  await expect(tool.lesson).toContainText("Right.");
  await tool.press("ArrowRight");
  await expect(tool.sourceLine("if (x < 0)")).toHaveClass(/lit-subject/);
  await tool.drawn(() => tool.click("Next"));
  await expect(tool.block("Start", "only")).toBeVisible();
});

test("a sample in C opens and runs without the compiler, and a site that lacks it says so", async ({
  tool,
  page,
  context,
}) => {
  await context.route("**/clang/**", (route) => route.fulfill({ body: "<!doctype html>" }));
  await tool.visit();
  await tool.sample("A switch on standard input");
  await tool.reload();
  await tool.click("Run");
  await expect(page.getByLabel("Output")).toHaveText("10 words, 2 marks");
  await tool.source.press("ControlOrMeta+End");
  await page.keyboard.type("// more");
  await expect(tool.alert).toContainText(/does not have the compiler.*clang -O2 -g -S -emit-llvm/);
  await expect(tool.source).toContainText("// more");
});

test("a lesson of version 1 keeps C beside IR as a listing, and one in C asks before the download", async ({
  tool,
  page,
}) => {
  const lesson = file("www/tests/stored/lesson-v2.md").replace("lesson: 2", "lesson: 1");
  await tool.visit();
  await tool.drawn(() => tool.click("Write C"));
  await tool.open(`${file("www/tests/stored/lesson-v1.md")}\n## More\n\n\`\`\`c\nint listed;\n\`\`\`\n`);
  await expect(tool.source).toHaveCount(0);
  await tool.choose(lesson.slice(0, lesson.indexOf("## In IR")));
  await expect(page.getByText("This lesson needs clang")).toBeVisible();
});

test("C for wasm32 goes on through its machine passes, to the placement of its blocks", async ({
  tool,
  page,
}) => {
  await tool.visit();
  await tool.drawn(() => tool.chooseNamed({ "sum.c": file("tests/machine/sum.c") }));
  await expect(page.getByRole("navigation")).not.toContainText("Machine code");
  await tool.drawn(() => page.getByRole("combobox", { name: "Target" }).selectOption("wasm32"));
  await tool.press("End");
  await tool.drawn(() => page.getByRole("navigation").getByText("CFG Stackify").click());
  await tool.press("o");
  await expect(tool.block("After", "bb.0")).toContainText("bb.0.entry");
  await expect(page.getByRole("region", { name: "Layout" })).toContainText(/After\d+\.\d%/);
  // The hint weighs 1 against 2,000, in a loop that runs 20 times for each call.
  await expect.poll(() => tool.gutter()).toContain("×0.01");
});
