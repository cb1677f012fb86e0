// A step's neighbourhood, and the ways to read a large function as a whole.

import { bailouts, expect, file, test } from "./page";

test.use({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });

const READER = file("tests/real/reader.ll");

test("a step draws its blocks, their neighbours and stubs, which open", async ({ tool, page }) => {
  await tool.visit("?passes=break-crit-edges");
  await tool.open(bailouts(300));
  await tool.press("End");
  const drawn = await tool.names("After");
  expect(drawn).toEqual(expect.arrayContaining(["b298", "b299", "b299.exit_crit_edge", "b300", "exit"]));
  await expect(tool.block("After", "b299").locator(".line.changed")).toContainText(/label %b299.*it_edge/);
  await expect(tool.block("After", "b298")).not.toContainText("br");
  const hidden = await tool.pane("After").locator(".stub b").allTextContents();
  expect(drawn.length + hidden.reduce((sum, text) => sum + parseInt(text), 0)).toBe(602);
  await expect(page.getByRole("img", { name: "Minimap" })).toBeVisible();
  expect(await tool.place("Before", "exit")).toEqual(await tool.place("After", "exit"));

  await tool.drawn(() => tool.pane("After").locator(".stub").first().click());
  expect((await tool.names("After")).length).toBeGreaterThan(drawn.length);
  for (const name of drawn) await expect(tool.block("After", name)).toBeInViewport({ ratio: 0.99 });
  await tool.drawn(() => tool.block("After", "b298").click());
  await expect(tool.block("After", "b298")).toContainText("label %b298.exit_crit_edge");
});

test("a key and a button switch to the whole graph and back, and a link keeps which", async ({
  tool,
  page,
}) => {
  await tool.visit("?passes=break-crit-edges");
  await tool.open(bailouts(300));
  await tool.press("End");
  const near = await tool.names("After");
  await tool.press("n");
  await expect(page.locator(".stub")).toHaveCount(0);
  await expect(tool.block("After", "b299.exit_crit_edge")).toBeInViewport({ ratio: 0.99 });
  const link = await tool.copy("Copy link");
  await page.goto("about:blank");
  await tool.visit("", link);
  await tool.drawn(() => tool.click("Nearby only"));
  expect(await tool.names("After")).toEqual(near);
});

test("a search leads away from the change, and a button back", async ({ tool }) => {
  await tool.visit("?passes=break-crit-edges");
  await tool.open(bailouts(300));
  await tool.press("ArrowRight");
  await tool.search("b150");
  await expect(tool.block("After", "b150")).toHaveAttribute("aria-current", "true");
  await expect(tool.block("Before", "b150")).toBeInViewport();
  await tool.drawn(() => tool.click("Back to the change"));
  await expect(tool.block("After", "b0.exit_crit_edge")).toBeInViewport();
});

test("keys go through the changes of a pass, and a reload keeps the place", async ({ tool, page }) => {
  const text = bailouts(200);
  const changed = text.replace(/^(b(?:20|90|160): br i1) %c/gm, "$1 true");
  await tool.visit();
  await tool.drawn(() => tool.chooseAll([text, changed]));
  await expect(page.getByText("change 1 of 3")).toBeVisible();
  await expect(tool.block("After", "b20")).toContainText("br i1 true");
  await tool.press("]");
  await expect(tool.block("Before", "b90")).toContainText("br i1 %c");
  await expect(tool.sidebar.locator(".listing").first()).toContainText("b90:");
  await tool.drawn(() => tool.click("Next change"));
  await tool.reload();
  await expect(page.getByText("change 3 of 3")).toBeVisible();
  await expect(tool.block("After", "b160")).toBeInViewport();
  await tool.press("[");
  await expect(page.getByText("change 2 of 3")).toBeVisible();
});

test("an edge of a neighbourhood is edited by hand", async ({ tool }) => {
  await tool.visit("?passes=break-crit-edges");
  await tool.open(bailouts(300));
  await tool.press("ArrowRight");
  await tool.pane("After").getByText("F 50%").first().click();
  await tool.drawn(() => tool.click("Split this edge"));
  await expect(tool.status).toContainText("%b0 → %b1");
  await expect(tool.pane("After").locator(".block.added")).toBeInViewport();
});

test("Shape fits a real function of 20 blocks, and the selected block shows its code", async ({ tool }) => {
  await tool.visit("?function=longest_match");
  await tool.open(READER);
  await tool.drawn(() => tool.inMenu("View", "Shape"));
  const blocks = await tool.pane("Start").locator("[data-block]").all();
  await expect(tool.functionName).toContainText(`${blocks.length} blocks`);
  for (const block of blocks) await expect(block).toBeInViewport({ ratio: 0.99 });
  await expect(tool.block("Start", "entry")).toHaveText(/^entryline \d+ · ×1$/);
  await tool.drawn(() => tool.block("Start", "entry").click());
  await expect(tool.block("Start", "entry")).toContainText("br label %for.cond");
  await expect(tool.pane("Start").locator(".block:has(.line)")).toHaveCount(1);
});

test("Hot path keeps a share that can be set, and marks the likeliest way", async ({ tool, page }) => {
  await tool.visit();
  await tool.open(READER);
  await tool.press("s");
  await tool.press("t");
  const hidden = async () => {
    const dot = String(await tool.exported("DOT"));
    return [...dot.matchAll(/label="(\d+) blocks?/g)].reduce((sum, [, count]) => sum + Number(count), 0);
  };
  const usual = await hidden();
  expect(usual).toBeGreaterThan(20);
  await expect(page.locator(".edges.likeliest").first()).toBeAttached();
  await tool.click("View");
  await expect(page.getByText("95% of execution")).toBeVisible();
  await tool.drawn(() => page.getByRole("slider").fill("50"));
  expect(await hidden()).toBeGreaterThan(usual);
});

test("from afar a block is hovered, selected and zoomed to", async ({ tool, page }) => {
  await tool.visit();
  await tool.open(file("www/samples/counters.ll").replace("entry:", `${chain(400, "entry")}\nentry:`));
  await page.keyboard.press("f");
  await expect(page.locator("[data-block]")).toHaveCount(0);
  const { x, y, width, height } = await tool.pane("Start").boundingBox();
  const middle = [x + width / 2, y + height / 2] as const;
  await page.mouse.move(...middle);
  await expect(page.getByRole("tooltip")).toHaveText(/^c(19|20)\d ×1$/);
  const name = await page.getByRole("tooltip").locator("b").textContent();
  await page.mouse.click(...middle);
  await expect(page.locator(".name-tag.selected")).toContainText(name);
  await page.mouse.dblclick(...middle);
  await expect(tool.block("Start", name)).toHaveAttribute("aria-current", "true");
  await expect(tool.block("Start", name)).toContainText("br label");
});

function chain(count: number, next: string) {
  return Array.from(
    { length: count },
    (_, i) => `c${i}: br label %${i + 1 < count ? `c${i + 1}` : next}`,
  ).join("\n");
}
