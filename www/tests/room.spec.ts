import AxeBuilder from "@axe-core/playwright";
import { expect, file, test } from "./page";

test("a presentation is the graph and the reason, driven by a clicker", async ({ tool, page }) => {
  await tool.visit();
  await tool.click("Present");
  await expect(page.getByRole("navigation")).toBeHidden();
  await tool.press("PageDown");
  await expect(tool.status).toContainText("%x is accepted");
  await tool.press("PageUp");
  await tool.click("Play the steps");
  await expect(tool.status).toContainText("%x is accepted");
  await tool.click("Pause the steps");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("navigation")).toBeVisible();
});

for (const [reducedMotion, glides] of [
  ["no-preference", true],
  ["reduce", false],
] as const) {
  test(`with motion set to ${reducedMotion}, blocks ${glides ? "glide" : "jump"}`, async ({ tool, page }) => {
    await page.emulateMedia({ reducedMotion });
    await tool.visit();
    await page.evaluate(() => {
      Element.prototype.animate = () => ((document.title = "glides"), new Animation());
    });
    await tool.press("End");
    await expect(page).toHaveTitle(glides ? "glides" : "cfgscope");
  });
}

test("a term explains itself on focus", async ({ tool, page }) => {
  await tool.visit();
  await tool.status.getByText("critical", { exact: true }).focus();
  await expect(page.getByRole("tooltip")).toContainText("several successors");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ tool, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const check = async () => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      expect
        .soft(
          serious.flatMap(({ id, nodes }) =>
            nodes.map(({ html, any }) => `${id}: ${html.slice(0, 120)} ${any[0]?.message}`),
          ),
        )
        .toEqual([]);
    };
    await tool.visit();
    for (const overlay of ["Dominators", "Memory SSA", "Phi copies"])
      await tool.drawn(() => tool.inMenu("View", overlay));
    await check();
    await tool.open(file("www/samples/pgo-dispatch.ll"));
    await tool.click("Run");
    await expect(tool.sidebar).toContainText("Matched");
    await check();
    await tool.open(file("tests/dumps/changed.txt"));
    await tool.block("Start", "body").locator("header").click();
    await expect(tool.sidebar).toContainText("Weight history");
    await check();
    await page.keyboard.press("g");
    await check();
    await page.keyboard.press("Escape");
    await tool.drawn(() => tool.click("Write C"));
    await tool.block("Start", "while.cond").locator("header").click();
    await expect(page.locator(".lit-block")).toBeVisible();
    await check();
    await tool.visit("?lesson=3");
    await tool.click("Show me");
    await page.getByRole("region", { name: "Lesson" }).getByRole("button", { name: "Edit IR" }).click();
    await expect(page.getByRole("textbox", { name: "LLVM IR" })).toBeVisible();
    await check();
  });
}

test.describe(() => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 760 } });
  test("a lesson works by touch on a phone", async ({ tool, page }) => {
    await tool.visit("?lesson=1");
    await page.getByRole("button", { name: "Next", exact: true }).tap();
    await expect(page.getByRole("form", { name: "Predict" })).toBeInViewport();
    await tool.block("Start", "join").tap();
    await expect(page.getByText("Right.")).toBeInViewport();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
