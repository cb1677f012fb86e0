// Nothing that the user made is lost: not to a tab, a lesson, a sample, a paste or a reload.

import { bailouts, expect, file, test } from "./page";

const MINE = "define void @f() { mine: ret void }";
const OTHER = "define void @g() { other: ret void }";
const TWO = `${bailouts(2)}\n${bailouts(1).replace("@bailouts", "@small")}`;

test("each tab returns to its own document, and edits a copy of another's", async ({ tool }) => {
  await tool.visit();
  await tool.open(MINE);
  await tool.write(MINE.replace("mine", "edited"));
  const second = await tool.newTab();
  await second.visit();
  await second.write(MINE.replace("mine", "scribbled"));
  await expect.poll(() => second.recent()).toHaveLength(2);
  await second.open(OTHER);
  await tool.reload();
  expect(await tool.names("Start")).toEqual(["edited"]);
  await second.reload();
  expect(await second.names("Start")).toEqual(["other"]);
});

test("leaving a lesson returns to the user's file", async ({ tool, page }) => {
  await tool.visit();
  await tool.open(MINE);
  await tool.click("Lessons");
  await tool.drawn(() => page.getByRole("button", { name: /^1 / }).click());
  await tool.click("Leave the lesson");
  await expect(tool.block("Start", "mine")).toBeVisible();
  await tool.reload();
  expect(await tool.names("Start")).toEqual(["mine"]);
});

test("a sample that is typed in or split is a new document beside the user's", async ({ tool, page }) => {
  await tool.visit();
  await tool.open(MINE);
  await tool.sample("Critical edges");
  expect(await tool.recent()).toEqual(["input.ll"]);
  await tool.typeSpace();
  await tool.sample("Critical edges");
  await tool.press("Home");
  await page.getByText("T 50%").last().click();
  await tool.drawn(() => tool.click("Split this edge"));
  await tool.reload();
  await expect(tool.status).toContainText("%mid → %keep is split");
  expect(await tool.recent()).toEqual(["Critical edges (edited)", "Critical edges (edited)", "input.ll"]);
  await tool.openRecent("input.ll");
  expect(await tool.names("Start")).toEqual(["mine"]);
});

test("Recent renames and deletes, and a deletion can be taken back", async ({ tool, page }) => {
  await tool.visit();
  await tool.open(MINE);
  await tool.click("Recent");
  await tool.click("Rename input.ll");
  await page.keyboard.type("first\n");
  await tool.click("Close");
  await tool.open(OTHER);
  await tool.click("Recent");
  await tool.click("Delete first");
  await tool.click("Bring it back");
  await tool.drawn(() => tool.click("Delete input.ll"));
  await expect(page.getByText("input.ll is deleted")).toBeVisible();
  await tool.reload();
  expect(await tool.recent()).toEqual(["first"]);
});

test("a stray word or an empty clipboard replaces nothing, and a paste can be undone", async ({
  tool,
  page,
}) => {
  await tool.visit();
  await tool.open(MINE);
  await tool.paste("lcssa");
  await expect(tool.alert).toContainText("not opened");
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await tool.click("Paste");
  await expect(tool.alert).toContainText("it is empty");
  expect(await tool.names("Start")).toEqual(["mine"]);
  await tool.drawn(() => tool.paste(OTHER));
  await tool.press("Control+z");
  expect(await tool.names("Start")).toEqual(["mine"]);
});

test("undo in the editor takes back typing, and then a paste over everything", async ({ tool, page }) => {
  await tool.visit();
  await tool.open(MINE);
  await tool.typeSpace();
  await page.keyboard.press("Control+a");
  await tool.drawn(() => tool.paste(OTHER));
  await tool.drawn(() => page.keyboard.type(" "));
  await tool.press("Control+z");
  expect(await tool.names("Start")).toEqual(["other"]);
  await expect(async () => {
    await tool.press("Control+z");
    expect(await tool.names("Start")).toEqual(["mine"]);
  }).toPass();
  expect(await tool.recent()).toEqual(["input.ll", "Pasted text"]);
});

test("an edit by hand outlives typing, and one that no longer fits is named and kept", async ({
  tool,
  page,
}) => {
  await tool.visit("?passes=");
  await tool.open(bailouts(2));
  await tool.setProbability("10");
  await tool.typeSpace();
  expect(await tool.copyIr()).toContain("branch_weights");
  await tool.write(bailouts(2).replaceAll("b0", "first"));
  const misfits = page.getByRole("region", { name: "Edits that do not fit" });
  await expect(misfits).toContainText("Set %b0 → %exit to 10%, at the start. There is no %b0.");
  await tool.reload();
  await expect(misfits).toBeVisible();
  await tool.write(bailouts(2));
  await expect(misfits).toHaveCount(0);
  await expect(page.getByRole("navigation")).toContainText("by hand");
});

test("Copy IR has the edits of every function", async ({ tool }) => {
  await tool.visit("?passes=");
  await tool.open(TWO);
  await tool.setProbability("10");
  await tool.pickFunction("small");
  await tool.setProbability("20");
  expect((await tool.copyIr()).match(/!prof/g)).toHaveLength(2);
});

test("a truncated profile is an error, and the good one stays", async ({ tool }) => {
  await tool.visit("?passes=lcssa");
  await tool.open(file("www/samples/counters.ll"));
  await tool.click("Run");
  await expect(tool.block("After", "add")).toContainText("10 measured");
  const profile = String(await tool.saved(() => tool.click("Download the profile")));
  await tool.choose(profile.slice(0, profile.indexOf("# Counter Values")));
  await expect(tool.alert).toContainText("The profile was not loaded");
  await tool.reload();
  await expect(tool.block("After", "add")).toContainText("10 measured");
});

test("removing a run's profile gives the user's pipeline back, and undo the profile", async ({
  tool,
  page,
}) => {
  await tool.visit("?passes=lcssa");
  await tool.open(file("www/samples/counters.ll"));
  await tool.drawn(() => tool.click("Run"));
  await tool.drawn(() => tool.click("Remove the profile"));
  await expect(page.getByRole("textbox", { name: "Passes" })).toHaveValue("lcssa");
  await tool.click("Undo");
  await expect(tool.block("After", "add")).toContainText("10 measured");
});

test("after a truncated file the old picture has its own name, and is not copied", async ({ tool }) => {
  await tool.visit();
  await tool.chooseAll([MINE]);
  await expect(tool.block("Start", "mine")).toBeVisible();
  await tool.choose(bailouts(3).slice(0, -20));
  await expect(tool.alert).toContainText("the last good one, of 0.ll");
  await expect(tool.functionName).toContainText("Choose one");
  await tool.click("Copy IR");
  await expect(tool.alert).toContainText("Nothing was copied: the text has an error");
});

test("when the default function is refused, another of the same file can be picked", async ({
  tool,
  page,
}) => {
  await tool.visit();
  await tool.choose(`source_filename = "t.c"\n${bailouts(5000).replace("ret void", "ret i32 0")}\n${OTHER}`);
  await expect(tool.alert).toBeVisible();
  await tool.functionName.click();
  await expect(page.getByRole("dialog").getByRole("option")).toHaveText([/^bailouts/, /^g/]);
  await tool.drawn(() => page.getByRole("option", { name: /^g/ }).click());
  expect(await tool.names("Start")).toEqual(["other"]);
});

test("a function that is picked while work is stuck takes its place", async ({ tool, page }) => {
  await tool.visit();
  await tool.stallWorker();
  await tool.choose(TWO);
  await expect(tool.functionName).toContainText("Choose one");
  await tool.functionName.click();
  await page.getByRole("option", { name: /^small/ }).click();
  await expect(tool.functionName).toContainText("small");
  await expect(page.locator(".progress.busy")).toHaveCount(0);
});

test("a file that is opened while work is stuck takes its place", async ({ tool }) => {
  await tool.visit();
  await tool.stallWorker();
  await tool.chooseSample("Critical edges");
  await tool.choose(MINE);
  await expect(tool.block("Start", "mine")).toBeVisible();
});

test("a reload keeps a sample and its step, a lesson's page, and the theme", async ({ tool, page }) => {
  await tool.visit();
  await tool.sample("Critical edges");
  await tool.press("End");
  await tool.inMenu("More", "Switch between light and dark");
  await tool.reload();
  await expect(tool.status).toContainText("%mid → %out");
  await expect(page.getByLabel("Samples")).toContainText("Critical edges");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await tool.visit("?lesson=2");
  await tool.click("Skip");
  await tool.click("Next");
  await expect(tool.lesson).toContainText("Click a back edge");
  await tool.reload();
  await expect(tool.lesson).toContainText(/3 of 4[^]*Click a back edge/);
});

test("a text that is too large to keep says so", async ({ tool, page }) => {
  await tool.visit();
  await tool.open(`${MINE}\n${`;${"x".repeat(1 << 16)}\n`.repeat(513)}`);
  await expect(page.getByText("more than 32 MiB is not kept")).toBeVisible();
});

test("the editor has its text from its first frame, so nothing typed is written over", async ({
  tool,
  page,
}) => {
  const firstFrame = () =>
    page.evaluate(async () => {
      [...document.querySelectorAll("button")].find((tab) => tab.textContent === "Edit IR")!.click();
      for (;;) {
        await new Promise(requestAnimationFrame);
        const editor = document.querySelector(".cm-content");
        if (editor?.checkVisibility()) return editor.textContent;
      }
    });
  await tool.visit("?passes=");
  await tool.open(bailouts(2));
  expect(await firstFrame()).toContain("b0:");
  await tool.click("This step");
  await tool.open(bailouts(2).replaceAll("b0", "first"));
  expect(await firstFrame()).toContain("first:");
});

test("a busy tab does not take a free document for another tab's", async ({ tool, page }) => {
  await tool.visit();
  await page.evaluate(() => {
    const request = navigator.locks.request.bind(navigator.locks);
    navigator.locks.request = (...given) => {
      navigator.locks.request = request;
      const [answer, end] = [request(...given), performance.now() + 700];
      while (performance.now() < end);
      return answer;
    };
  });
  await tool.open(MINE);
  await expect.poll(() => tool.recent()).toEqual(["input.ll"]);
});
