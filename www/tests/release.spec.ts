// What only the release has: a lean module, which hands over to the full one.

import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { bailouts, DIST, expect, file, serveFolder, test } from "./page";

test("the first picture loads at most 600 KB of wasm and 1 MB in all, and no file is too large for a host", async ({
  tool,
  context,
}) => {
  const [site, paths] = [await serveFolder(DIST), new Set<string>()];
  context.on("request", (request) =>
    paths.add(new URL(request.url()).pathname.replace(/\/$/, "/index.html")),
  );
  await tool.visit("", site.url);
  const gzipped = (ending: string) =>
    [...paths]
      .filter((path) => path.endsWith(ending))
      .reduce((sum, path) => sum + gzipSync(readFileSync(DIST + path)).length, 0);
  expect(gzipped(".wasm")).toBeLessThanOrEqual(600_000);
  expect(gzipped("")).toBeLessThanOrEqual(1_000_000);
  const sizes = readdirSync(DIST, { recursive: true }).map((path) => statSync(`${DIST}/${path}`).size);
  expect(Math.max(...sizes)).toBeLessThan(25_000_000);
  await site.close();
});

test("the lean module draws a neighbourhood, and the full one takes over for a run", async ({
  tool,
  page,
}) => {
  const [site, modules] = [await serveFolder(DIST), []];
  page
    .context()
    .on("request", (request) => modules.push(...(/(\w+)_bg.*wasm$/.exec(request.url())?.slice(1) ?? [])));
  await tool.visit("?passes=break-crit-edges", site.url);
  await tool.open(bailouts(300));
  await tool.press("End");
  await expect(tool.block("After", "b299.exit_crit_edge")).toBeInViewport();
  expect(modules).toEqual(["lean"]);
  await tool.open(file("www/samples/counters.ll"));
  await tool.click("Run");
  await expect(tool.block("After", "add")).toContainText("10 measured");
  expect(modules).toEqual(["lean", "cfgscope"]);
  await site.close();
});

test("the lean module reads RUN lines, and the full one counts steps and searches", async ({
  tool,
  page,
}) => {
  const site = await serveFolder(DIST);
  await tool.visit("", site.url);
  await tool.open(`; RUN: opt -passes=pgo-instr-gen\n${bailouts(3)}`);
  await expect(page.getByRole("navigation")).toContainText("pgo-instr-gen");
  await tool.open(bailouts(90));
  await expect(page.getByRole("button", { name: "break-crit-edges 90 steps" })).toBeVisible();
  await tool.search("b70");
  await expect(tool.block("Start", "b70")).toBeInViewport();
  await site.close();
});

test("the full module takes over for an edit by hand, also after a reload", async ({ tool }) => {
  const site = await serveFolder(DIST);
  await tool.visit("?passes=", site.url);
  await tool.open(bailouts(2));
  await tool.setProbability("10");
  await tool.reload();
  await expect(tool.pane("After").getByText("T 10%")).toBeVisible();
  await site.close();
});

test("the released element draws a step's neighbourhood with its own default passes", async ({
  page,
}, info) => {
  const site = await serveFolder(DIST);
  const element = `<script src="${site.url}cfg-scope.js"></script><cfg-scope step="150">${bailouts(300)}</cfg-scope>`;
  writeFileSync(info.outputPath("index.html"), element);
  const host = await serveFolder(info.outputPath());
  await page.goto(host.url);
  await expect(page.locator('[data-block="b149.exit_crit_edge"]')).toBeInViewport();
  await expect(page.locator(".stub").first()).toBeAttached();
  await Promise.all([site.close(), host.close()]);
});
