import { bailouts, expect, test } from "./page";

test("both panes move as one under mouse, wheel and keys, and that is no new picture", async ({
  tool,
  page,
}) => {
  await tool.visit();
  const place = (caption: string) => tool.place(caption, "join");
  const [start, marks] = [await place("After"), await tool.marks()];
  await page.mouse.move(300, 200);
  await page.mouse.down();
  await page.mouse.move(330, 220);
  await page.mouse.up();
  await expect.poll(() => place("After")).toEqual({ ...start, x: start.x + 30, y: start.y + 20 });
  await page.mouse.wheel(0, 50);
  await expect.poll(() => place("After")).toEqual({ ...start, x: start.x + 30, y: start.y - 30 });

  await page.keyboard.down("Control");
  await page.mouse.wheel(0, 20);
  await page.keyboard.up("Control");
  await expect.poll(async () => (await place("After")).width).toBeLessThan(start.width);
  await page.keyboard.press("+");
  await expect.poll(async () => (await place("After")).width).toBeGreaterThan(start.width);
  expect(await place("Before")).toEqual(await place("After"));
  await page.keyboard.press("f");
  await expect.poll(() => place("After")).toEqual(start);
  expect(await tool.marks()).toBe(marks);
});

test("the views and the classic style", async ({ tool, page }) => {
  await tool.visit();
  await tool.click("Before");
  await expect(page.locator("[data-block]")).toHaveCount(3);
  await tool.click("After");
  await expect(page.locator("[data-block]")).toHaveCount(4);
  await tool.drawn(() => tool.inMenu("View", "Classic"));
  await expect(page.locator(".classic [data-block]")).toHaveCount(4);
  await tool.open(bailouts(200));
  await tool.click("View");
  await expect(page.getByRole("button", { name: "Classic" })).toHaveCount(0);
  await expect(tool.block("Start", "b0")).toBeInViewport();
});

test("in a large whole graph the camera follows the change, and only what is near it is drawn", async ({
  tool,
  page,
}) => {
  await tool.visit("?passes=break-crit-edges");
  await tool.open(bailouts(3000));
  await expect(tool.block("Start", "b0")).toBeInViewport({ ratio: 0.99 });
  await tool.press("ArrowRight");
  await tool.press("n");
  await tool.press("End");
  await expect(tool.block("After", "b2999.exit_crit_edge")).toBeInViewport({ ratio: 0.99 });
  await expect(page.locator('[aria-current="step"]')).toBeInViewport();
  expect(await page.locator("[data-block]").count()).toBeLessThan(100);
  await page.keyboard.press("f");
  await expect(page.locator("[data-block]")).toHaveCount(0);
  await tool.press("ArrowLeft");
  await expect(tool.block("After", "b2998.exit_crit_edge")).toBeInViewport({ ratio: 0.99 });
});

test("it follows the system's theme, can switch, and fits a phone", async ({ tool, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 390, height: 800 });
  await tool.visit();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(23, 27, 36)");
  await tool.inMenu("More", "Switch between light and dark");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});
