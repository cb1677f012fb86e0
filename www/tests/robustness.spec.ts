import { bailouts, expect, test } from "./page";

test("when the worker dies, another takes over with the text and the edits", async ({ tool, page }) => {
  await tool.visit("?passes=");
  await tool.open(bailouts(2));
  await page.getByText("T 50%").first().click();
  await tool.drawn(() => tool.click("Split this edge"));
  await tool.drawn(() => page.workers()[0].evaluate(() => setTimeout(() => self.close())));
  await expect(page.getByText("The worker stopped")).toBeVisible();
  expect(await tool.copyIr()).toContain("b0.exit_crit_edge:");
});

test("without storage it works, and says what a reload would lose", async ({ tool, page }) => {
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  await tool.visit();
  await tool.open(bailouts(2));
  await expect(page.getByText("storage is full or disabled")).toBeVisible();
});

test("long work can be cancelled, and a slow answer never overwrites a newer one", async ({ tool }) => {
  await tool.visit();
  await tool.stallWorker();
  await tool.chooseSample("Critical edges");
  await tool.click("Cancel");
  await expect(tool.alert).toContainText("Cancelled");
  await tool.choose(bailouts(4000));
  await tool.open("define void @f() { newest: ret void }");
  await expect(tool.block("Start", "newest")).toBeVisible();
  await expect(tool.alert).toHaveCount(0);
});

test("its Content-Security-Policy stops inline script", async ({ page }) => {
  await page.goto(process.env.SITE!);
  await page.evaluate(() =>
    document.head.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" })),
  );
  await expect(page).toHaveTitle("cfgscope");
});
