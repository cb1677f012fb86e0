import { randomBytes } from "node:crypto";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { bailouts, DIST, expect, file, serveFolder, SPLITTING, test } from "./page";

const MINE = "define void @f() { mine: ret void }";
const STORED_LINK = file("www/tests/stored/link-v1.txt").trim();

/** What the stored link and workspace hold: a profile, a hand edit, a step, a view and an overlay. */
async function expectStored(tool, page) {
  await expect(page.locator(".stepper span")).toHaveText(/^26 \//);
  await expect(tool.status).toContainText("%latch → %done");
  await expect(tool.block("After", "loop")).toContainText("30 runs");
  await expect(tool.block("After", "latch")).toContainText("idom %loop");
  await expect(tool.pane("Before")).toHaveCount(0);
}

test("a link, a workspace and a draft of version 1 open whole, and a new link holds the same", async ({
  tool,
  page,
}) => {
  await tool.visit(STORED_LINK);
  await expectStored(tool, page);
  const link = await tool.copy("Copy link");
  await tool.visit("?passes=");
  await tool.visit("", link);
  await expectStored(tool, page);
  await tool.visit("?passes=");
  await tool.open(file("www/tests/stored/workspace-v1.json"));
  await expectStored(tool, page);
  await page.reload();
  await expectStored(tool, page);
});

test("a workspace of version 1 without a scope keeps its neighbourhood, or its view of the whole", async ({
  tool,
  page,
}) => {
  const stored = JSON.parse(file("www/tests/stored/workspace-v1.json"));
  const large = {
    ...stored,
    text: bailouts(300),
    passes: "break-crit-edges",
    profile: undefined,
    edits: [],
    step: 1,
  };
  await tool.visit();
  // Ids go by first mention: b0, exit, b1, b2 and so on.
  await tool.open(JSON.stringify({ ...large, folds: { loops: [], cold: false, near: [101] } }));
  await expect(tool.block("After", "b100")).toBeInViewport();
  await tool.open(JSON.stringify({ ...large, viewpoint: { x: 200, y: 9000, scale: 1 } }));
  await expect(page.getByRole("button", { name: "Nearby only" })).toBeVisible();
  await expect(page.locator("[data-block]").first()).toBeVisible();
  await expect(tool.block("After", "b0")).not.toBeInViewport();
});

test("the draft survives a reload, and a link replaces it only when asked", async ({ tool, page }) => {
  await tool.visit();
  await tool.open(MINE);
  await page.reload();
  await expect(tool.block("Start", "mine")).toBeVisible();
  await tool.visit(STORED_LINK);
  await expectStored(tool, page);
  await tool.drawn(() => page.getByLabel("Common pipelines").selectOption("lcssa"));
  await page.reload();
  await expect(tool.block("Start", "latch")).toBeVisible();
  await tool.drawn(() => tool.click("Open my draft"));
  expect(await tool.names("Start")).toEqual(["mine"]);
});

test("Back and Forward go through what was opened", async ({ tool, page }) => {
  await tool.visit();
  await tool.press("ArrowRight");
  await tool.open(MINE);
  await tool.drawn(() => page.goBack());
  await expect(tool.status).toContainText("%x is accepted");
  await tool.drawn(() => page.goForward());
  expect(await tool.names("Start")).toEqual(["mine"]);
});

test("a damaged link, a newer one and a bomb each get their message", async ({ tool }) => {
  const bomb = `#v1.${gzipSync(Buffer.alloc(40 << 20, " ")).toString("base64url")}`;
  const links = {
    [STORED_LINK.slice(0, -9)]: "damaged or cut short",
    "#v2.AAAA": "version 2",
    [bomb]: "limit of 32 MiB",
  };
  for (const [link, message] of Object.entries(links)) {
    await tool.visit(link);
    await expect(tool.alert).toContainText(message);
  }
});

test("what is too long for a link is offered as a file", async ({ tool, page }) => {
  await tool.visit();
  await tool.open(`${MINE} ; ${randomBytes(40_000).toString("hex")}`);
  await tool.click("Copy link");
  const workspace = await tool.saved(() => tool.click("Save a workspace file"));
  await tool.sample("Critical edges");
  await tool.open(workspace);
  await expect(page.locator('[data-block="mine"]')).toBeVisible();
});

test("exports show what is on screen, and keep names as text", async ({ tool, page, context }) => {
  const name = '"</text><script>alert(1)</script>\\0A\\5C\\22"';
  await tool.visit(SPLITTING);
  await tool.open(`define void @${name}(i1 %c) { ${name}: br i1 %c, label %x, label %x x: ret void }`);
  await tool.press("ArrowRight");
  expect(String(await tool.exported("SVG"))).toMatch(/>Before<[^]*&lt;script&gt;[^]*>After</);
  expect((await tool.exported("PNG")).subarray(1, 4).toString()).toBe("PNG");
  expect(String(await tool.exported("DOT")).match(/ -> /g)).toHaveLength(2 + 3);
  expect(String(await tool.exported("IR at this step"))).toContain("x_crit_edge");
  const deck = await context.newPage();
  await deck.setContent(String(await tool.exported("Save slides")));
  await expect(deck.locator("script")).toHaveCount(0);
  await expect(deck.locator("section")).toHaveCount(3);
  await deck.keyboard.press("PageDown");
  await expect(deck.locator("#step-1 h1")).toBeInViewport();
  await page.bringToFront();
  await tool.inMenu("More", "Export");
  await tool.visit("", /src="([^"]*)"/.exec(await tool.copy("Copy iframe"))![1]);
  await expect(tool.status).toContainText("is critical");
  await expect(page.getByRole("banner")).toHaveCount(0);
});

test("elements on another site step apart", async ({ page }, info) => {
  const outputPath = info.outputPath.bind(info);
  writeFileSync(outputPath("clamp.ll"), file("www/samples/critical-edges.ll"));
  writeFileSync(
    outputPath("index.html"),
    `<script src="${process.env.SITE}cfg-scope.js"></script>
     <cfg-scope source="clamp.ll" passes="break-crit-edges" step="1"></cfg-scope>
     <cfg-scope function="f">${MINE}</cfg-scope>`,
  );
  const site = await serveFolder(outputPath());
  await page.goto(site.url);
  const [first, second] = await page.locator("cfg-scope").all();
  await expect(first.getByRole("status")).toContainText("%top → %out");
  await first.getByRole("status").click();
  await page.keyboard.press("ArrowRight");
  await expect(first.getByRole("status")).toContainText("%mid → %out");
  await expect(second.locator('[data-block="mine"]')).toBeVisible();
  await first.evaluate((element) => element.setAttribute("step", "0"));
  await expect(first.getByRole("status")).toContainText("as it was read");
  await site.close();
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });
  test("after one visit it works offline, and a new release replaces the kept one", async ({
    tool,
    page,
  }, info) => {
    const outputPath = info.outputPath.bind(info);
    cpSync(DIST, outputPath(), { recursive: true });
    const site = await serveFolder(outputPath());
    await tool.visit("", site.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);

    const rewrite = (name, old, next) =>
      writeFileSync(outputPath(name), readFileSync(outputPath(name), "utf8").replace(old, next));
    rewrite("index.html", "<title>cfgscope", "<title>next");
    rewrite("sw.js", /(url:"index.html",revision:")/, "$1next");
    await page.reload();
    await expect(page).toHaveTitle("next");
    await page.evaluate(async () => {
      const change = new Promise((resolve) =>
        navigator.serviceWorker.addEventListener("controllerchange", resolve),
      );
      const registration = await (await navigator.serviceWorker.ready).update();
      if (registration.installing ?? registration.waiting) await change;
    });
    await site.close();
    await tool.visit("?lesson=9", site.url);
    await expect(page).toHaveTitle("next");
    await expect(page.getByRole("region", { name: "Lesson" })).toContainText("A constant in a register");
  });
});
