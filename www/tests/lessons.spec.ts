import { expect, file, test } from "./page";

/** In the order of the questions, worked out from each lesson's IR. */
const ANSWERS = [
  ["%join", "%fall"],
  ["%head", "%step → %head"],
  ["%v", "%mid → %out"],
  ["%done", "%done.loopexit"],
  ["%cleanup", "%loop → %sent", 2],
  ["%top → %size", "%size → %word", 37.5],
  [0.25, 10, "%pong"],
  [3, 10, 29],
  ["Yes", "No"],
  ["Yes", "No", "%entry"],
];

async function reply(page, answer) {
  const form = page.getByRole("form", { name: "Predict" });
  await expect(form).toBeVisible();
  if (typeof answer === "number") await form.getByRole("spinbutton").fill(String(answer));
  else if (await form.getByRole("combobox").count())
    await form.getByRole("combobox").selectOption({ label: answer });
  else return form.getByRole("button", { name: answer, exact: true }).click();
  await form.getByRole("button", { name: "Check" }).click();
}

ANSWERS.forEach((answers, index) =>
  test(`lesson ${index + 1} plays to its end`, async ({ tool, page }) => {
    await tool.visit(`?lesson=${index + 1}`);
    const [lesson, left] = [page.getByRole("region", { name: "Lesson" }), [...answers]];
    const onward = lesson.locator(".onward");
    for (;;) {
      if ((await onward.textContent())!.includes("Skip")) {
        await reply(page, left.shift());
        await expect(lesson.locator(".verdict")).toContainText("Right.");
      }
      await expect(tool.alert).toHaveCount(0);
      if (/Next lesson|Finish/.test((await onward.textContent())!)) break;
      await tool.drawn(() => onward.click());
    }
    expect(left).toEqual([]);
  }),
);

test("a click answers, the answer is hidden until then, and a question follows an edit", async ({
  tool,
  page,
}) => {
  await tool.visit("?lesson=6");
  const lesson = page.getByRole("region", { name: "Lesson" });
  await expect(lesson).toContainText("Click the edge out of %top");
  await expect(tool.pane("Start")).not.toContainText("%)");
  await page.getByText("T ?").first().click();
  await expect(lesson).toContainText("Not quite.");

  await lesson.getByRole("button", { name: "Edit IR" }).click();
  await page.getByRole("textbox", { name: "LLVM IR" }).fill(`define void @f(ptr %p) {
    top: %c = icmp ne ptr %p, null  br i1 %c, label %a, label %b  a: ret void  b: ret void }`);
  await expect(lesson.getByRole("combobox")).toContainText("%top → %a");
  await page.getByText("T ?").click();
  await expect(lesson).toContainText("Right.");
  await expect(page.getByText("T 62.5%")).toBeVisible();
});

test("a teacher's lesson of version 1 opens, and cannot run script or load anything", async ({
  tool,
  page,
}) => {
  await tool.visit();
  const requests: string[] = [];
  page.on(
    "request",
    (request) => request.url().startsWith(process.env.SITE!) || requests.push(request.url()),
  );
  await tool.open(file("www/tests/stored/lesson-v1.md"));
  const lesson = page.getByRole("region", { name: "Lesson" });
  await expect(lesson).toContainText("<script>document.title = 'ran'</script>");
  await expect(lesson.locator("img, script, a")).toHaveCount(0);
  await reply(page, "%top → %end");
  await expect(lesson).toContainText("Well found.");
  expect([await page.title(), requests]).toEqual(["cfgscope", []]);

  await tool.choose(file("www/tests/stored/lesson-v1.md").replace("overlays: loops", "overlays: lopos"));
  await expect(tool.alert).toContainText(/Line 23 of the lesson: 'overlays' takes .* not 'lopos'/);
});
