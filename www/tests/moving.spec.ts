// Moving about, where it meets folds, panes, filters and the focus.

import { writeFileSync } from "node:fs";
import { bailouts, expect, file, serveFolder, test } from "./page";

test.use({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });

/** Four loops in a row, of which each has another inside. The first may die. */
const NESTS = `define void @f(i1 %c) {
  top: br i1 %c, label %die, label %outer0
  die: call void @abort()  br label %dead
  dead: unreachable
  ${[0, 1, 2, 3]
    .map(
      (i) => `outer${i}: br label %inner${i}
        inner${i}: br i1 %c, label %inner${i}, label %latch${i}
        latch${i}: br i1 %c, label %outer${i}, label %after${i}
        after${i}: br label %outer${i + 1}`,
    )
    .join("\n")}
  outer4: ret void }
  declare void @abort() noreturn`;

const selected = (page) => page.locator('[data-block][aria-current="true"]');

async function foldedLoops(page) {
  await page.keyboard.press("f");
  const boxes = page.locator(".folded.loop");
  return boxes.evaluateAll((boxes) => boxes.map((box) => box.getAttribute("data-block")));
}

async function foldAll(tool, page) {
  await tool.visit();
  await tool.open(NESTS);
  for (const i of [0, 1, 2, 3]) {
    await tool.search(`outer${i}`);
    await expect(selected(page)).toHaveAttribute("data-block", `outer${i}`);
    await tool.press("l");
  }
}

test("an edge into a fold leads to its real destination, and the keys go on", async ({ tool, page }) => {
  await tool.visit();
  await tool.open(NESTS);
  await tool.press("c");
  await tool.search("top");
  await page.keyboard.press("e");
  await expect(tool.sidebar).toContainText("%top → %die");
  for (const [key, name] of [
    ["j", "die"],
    ["j", "dead"],
    ["k", "die"],
    ["k", "top"],
  ]) {
    await page.keyboard.press(key);
    await expect(selected(page)).toHaveAttribute("data-block", name);
  }
});

test("J goes through a folded loop, and E and J unfold that one alone", async ({ tool, page }) => {
  await foldAll(tool, page);
  await tool.search("after0");
  for (const name of ["outer1", "after1"]) {
    await page.keyboard.press("j");
    await expect(selected(page)).toHaveAttribute("data-block", name);
  }
  await page.keyboard.press("e");
  await tool.press("j");
  await expect(selected(page)).toHaveAttribute("data-block", "outer2");
  await expect.poll(() => foldedLoops(page)).toEqual(["outer0", "outer1", "outer3"]);
});

test("L twice folds the outer loop, and a search opens only the folds around its hit", async ({
  tool,
  page,
}) => {
  await tool.visit();
  await tool.open(NESTS);
  await tool.press("c");
  for (const name of ["inner0", "inner2"]) {
    await tool.search(name);
    await page.keyboard.type("ll");
    await expect(selected(page)).toContainText("a loop of 3 blocks");
  }
  await tool.search("inner2");
  await expect(selected(page)).toContainText("br i1 %c");
  await expect.poll(() => foldedLoops(page)).toEqual(["outer0"]);
  await expect(page.locator(".folded.coldEnds")).toHaveCount(1);
  await tool.search("dead");
  await expect(selected(page)).toHaveAttribute("data-block", "dead");
  await tool.click("View");
  await expect(page.getByRole("button", { name: "Fold cold" })).toHaveAttribute("aria-pressed", "true");
  await expect.poll(() => foldedLoops(page)).toEqual(["outer0"]);
});

test("a click in Before tells the number before the step", async ({ tool, page }) => {
  await tool.visit();
  await tool.open(bailouts(1));
  await page.getByText("T 50%").click();
  await tool.drawn(() => page.getByLabel("Probability in percent").fill("20"));
  for (const [pane, label, frequency] of [
    ["Before", "T 50%", "0.5"],
    ["After", "T 20%", "0.8"],
  ]) {
    await tool.pane(pane).getByText(label).click();
    await expect(tool.sidebar.locator(".answer")).toContainText(label.slice(2, 4));
    await tool.block(pane, "b1").locator("header").click();
    await expect(tool.sidebar.locator(".answer")).toContainText(`runs ${frequency}`);
  }
});

test("a filter that leaves nothing of another function is dropped", async ({ tool, page }) => {
  await tool.visit("?passes=break-crit-edges,spec-phis&function=mix");
  await tool.open(`${file("www/samples/speculate.ll")}\n${bailouts(1)}`);
  await page.getByLabel("Steps to list").selectOption("Refusals only");
  await tool.pickFunction("bailouts");
  await tool.press("ArrowRight");
  await expect(tool.status).toContainText("is critical");
});

test("Space plays after a click on any button", async ({ tool, page }) => {
  await tool.visit();
  for (const name of ["Present", "Before"]) {
    await tool.click(name);
    await page.keyboard.press("Space");
    await expect(page.getByRole("button", { name: "Pause the steps" })).toBeVisible();
    await page.keyboard.press("Space");
    await expect(page.getByRole("button", { name: "Stop presenting" })).toBeVisible();
  }
});

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 390, height: 700 },
]) {
  test(`a long reason is whole at ${viewport.width} px, in Present too`, async ({ tool, page }) => {
    await page.setViewportSize(viewport);
    await tool.visit();
    await tool.sample("Splitting a landing pad");
    const hiddenHeight = () => tool.status.evaluate((reason) => reason.scrollHeight - reason.clientHeight);
    await expect.poll(hiddenHeight).toBeLessThanOrEqual(1);
    await page.keyboard.press("p");
    await expect(page.getByRole("banner")).toBeHidden();
    await expect.poll(hiddenHeight).toBeLessThanOrEqual(1);
    await expect(tool.status).toBeInViewport({ ratio: 0.99 });
  });
}

test("a list of options keeps only the keys that choose", async ({ tool, page }) => {
  await tool.visit();
  await tool.sample("Critical edges");
  const filter = page.getByLabel("Steps to list");
  await filter.focus();
  await page.keyboard.press("ArrowDown");
  await expect(filter).toHaveValue("rewrites");
  await expect(filter).toBeFocused();
  await tool.press("PageDown");
  await expect(tool.status).toContainText("%mid → %out");
  await page.keyboard.press("p");
  await expect(page.getByRole("banner")).toBeHidden();
  await expect(filter).toHaveValue("rewrites");
});

test("a search finds a call by its demangled name", async ({ tool, page }) => {
  await tool.visit();
  await tool.open(
    `declare void @_ZN3geo4areaEi(i32)\n${bailouts(90).replace("b70:", "b70: call void @_ZN3geo4areaEi(i32 1)")}`,
  );
  await tool.search("geo::area");
  await expect(selected(page)).toHaveAttribute("data-block", "b70");
});

test("a double click on a label travels, and a row of Guesses selects its edge", async ({ tool, page }) => {
  await tool.visit();
  await tool.open(bailouts(90));
  await page.getByText("T 50%").first().dblclick();
  await expect(tool.block("Start", "exit")).toBeInViewport();
  await expect(selected(page)).toHaveAttribute("data-block", "exit");

  await tool.sample("Guess against truth");
  await tool.click("Run");
  await tool.click("Guesses");
  const row = page.getByRole("table", { name: "Guesses" }).getByRole("rowheader").first();
  await row.getByRole("button").click();
  await expect(page.locator(".edge-label.selected")).toBeInViewport();
  await tool.click("This step");
  await expect(tool.sidebar.getByRole("heading").first()).toContainText("%loop → %ascii");
});

test("on a phone, a lesson's subject, editor and details come into view", async ({ tool, page }) => {
  await page.setViewportSize({ width: 390, height: 760 });
  await tool.visit("?lesson=9");
  const lesson = page.getByRole("region", { name: "Lesson" });
  while (!(await lesson.locator(".onward").textContent()).includes("Skip"))
    await tool.drawn(() => lesson.locator(".onward").click());
  const subject = /%[\w.]*\w/.exec(await page.getByRole("form", { name: "Predict" }).textContent())[0];
  const line = page.locator(".block .line", { hasText: `${subject} =` }).last();
  await expect(line).toBeInViewport({ ratio: 0.9 });
  await lesson.getByRole("button", { name: "Edit IR" }).click();
  await expect(page.locator(".cm-editor")).toBeInViewport({ ratio: 0.9 });
  await expect(line).toBeInViewport({ ratio: 0.9 });
  await lesson.getByRole("button", { name: "Details" }).click();
  await expect(page.locator(".inspector")).toBeInViewport({ ratio: 0.9 });
  for (const name of ["Copy link", "Copy IR"])
    await expect(page.getByRole("button", { name })).toBeInViewport();
});

test("the wheel over a frame scrolls the page around it", async ({ page }, info) => {
  const frame = `<iframe src="${process.env.SITE}?embed" width="900" height="520"></iframe>`;
  writeFileSync(info.outputPath("index.html"), `${frame}<div style="height: 3000px"></div>`);
  const site = await serveFolder(info.outputPath());
  await page.goto(site.url);
  await page.frameLocator("iframe").locator('[data-block="join"]').first().hover();
  await page.mouse.wheel(0, 200);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(200);
  await site.close();
});

test("exports have the marks of FreshBBs, and a PNG that cannot be read is warned of", async ({
  tool,
  page,
}) => {
  await tool.visit();
  await tool.sample(/^; title: (.*)/m.exec(file("www/samples/cgp/fresh-blocks.ll"))[1]);
  await tool.drawn(() => tool.click("Round 2: FreshBBs only"));
  await tool.drawn(() => tool.click("Whole graph"));
  await page.keyboard.press("f");
  const tags = await page.locator(".block.fresh").count();
  expect(tags).toBeGreaterThan(0);
  expect(String(await tool.exported("SVG")).match(/>fresh</g)).toHaveLength(tags);
  expect(String(await tool.exported("DOT")).match(/xlabel="fresh"/g)).toHaveLength(tags);

  await tool.open(bailouts(700));
  await tool.inMenu("More", "Export");
  await expect(page.getByRole("dialog")).toContainText("too large for a PNG");
  await tool.saved(() => tool.click("PNG"));
  await expect(tool.alert).toContainText("Save it as SVG");
});
