import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, file, serveFolder, SPLITTING, test } from "./page";

const MINE = "define void @f() { mine: ret void }";
const STORED_LINK = file("www/tests/stored/link-v1.txt").trim();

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
    "#v3.AAAA": "version 3",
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
  await deck.keyboard.press("ArrowRight");
  await expect(deck.locator("#step-1 h1")).toBeInViewport();
  await deck.keyboard.press("PageDown");
  await expect(deck.locator("#step-2 h1")).toBeInViewport();
  await page.bringToFront();
  await tool.inMenu("More", "Export");
  await tool.visit("", /src="([^"]*)"/.exec(await tool.copy("Copy iframe"))![1]);
  await expect(tool.status).toContainText("is critical");
  await expect(page.getByRole("banner")).toHaveCount(0);
});

test("elements on another site step apart", async ({ page }, info) => {
  const outputPath = info.outputPath.bind(info);
  writeFileSync(outputPath("my file.ll"), file("www/samples/critical-edges.ll"));
  writeFileSync(
    outputPath("index.html"),
    `<script src="${process.env.SITE}cfg-scope.js"></script>
     <body style="letter-spacing: 3px">
     <cfg-scope src="my file.ll" passes="break-crit-edges" step="1"></cfg-scope>
     <cfg-scope function="f">${MINE}</cfg-scope>
     <cfg-scope source="my%20file.ll"></cfg-scope>`,
  );
  const site = await serveFolder(outputPath());
  await page.goto(site.url);
  const [first, second, third] = await page.locator("cfg-scope").all();
  await expect(first.getByRole("status")).toContainText("%top → %out");
  await expect(first.locator("[data-block]").first()).toHaveCSS("letter-spacing", "normal");
  await first.getByRole("status").click();
  await page.keyboard.press("ArrowRight");
  await expect(first.getByRole("status")).toContainText("%mid → %out");
  await expect(second.locator('[data-block="mine"]')).toBeVisible();
  await expect(third.locator('[data-block="keep"]').first()).toBeVisible();
  await first.evaluate((element) => element.setAttribute("step", "0"));
  await expect(first.getByRole("status")).toContainText("as it was read");
  await site.close();
});

test("a browser without Response.bytes copies a link, and a failure to copy or export is reported", async ({
  tool,
  page,
}) => {
  await page.addInitScript(() => {
    delete Response.prototype.bytes;
    delete Blob.prototype.bytes;
  });
  await tool.visit(STORED_LINK);
  expect(await tool.copy("Copy link")).toContain("#v2.");
  await page.evaluate(() => {
    const refuse = () => Promise.reject(new Error("not allowed"));
    Object.assign(navigator.clipboard, { write: refuse, writeText: refuse });
    OffscreenCanvas.prototype.convertToBlob = refuse;
  });
  await tool.click("Copy IR");
  await expect(tool.alert).toContainText(
    "Nothing was copied: the browser keeps this page from the clipboard",
  );
  await tool.inMenu("More", "Export");
  await tool.click("PNG");
  await expect(tool.alert).toContainText("It cannot be exported: not allowed");
});
