// The site when its server is gone, slow, broken or has a new release.

import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { DIST, expect, file, serveFolder, test } from "./page";

/** The site under other addresses for all its scripts, as a new release has them. */
function deploy(path: (...names: string[]) => string) {
  const names = readdirSync(path("assets")).filter((name) => /\.(js|wasm)$/.test(name));
  const texts = names.filter((name) => name.endsWith(".js")).map((name) => path("assets", name));
  for (const text of [path("index.html"), path("sw.js"), ...texts]) {
    const renamed = names.reduce(
      (all, name) => all.replaceAll(name, `next-${name}`),
      readFileSync(text, "utf8"),
    );
    writeFileSync(
      text,
      renamed.replace("<title>cfgscope", "<title>next").replace(/(url:"index.html",revision:")/, "$1next"),
    );
  }
  for (const name of names) renameSync(path("assets", name), path("assets", `next-${name}`));
}

async function update(page) {
  await page.evaluate(async () => {
    const change = new Promise((resolve) =>
      navigator.serviceWorker.addEventListener("controllerchange", resolve),
    );
    const registration = await (await navigator.serviceWorker.ready).update();
    if (registration.installing ?? registration.waiting) await change;
  });
}

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("a tab that is open during a release offers a reload, and the new one works offline", async ({
    tool,
    page,
  }, info) => {
    cpSync(DIST, info.outputPath(), { recursive: true });
    const site = await serveFolder(info.outputPath());
    await tool.visit("", site.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await tool.open(file("www/samples/counters.ll"));
    deploy(info.outputPath.bind(info));
    await update(page);
    await tool.click("Lessons");
    await expect(tool.alert).toContainText("a new release");
    await tool.click("Reload");
    await expect(page).toHaveTitle("next");
    tool.failures.length = 0;
    await update(page);
    await site.close();
    await tool.reload();
    await tool.click("Run");
    await expect(tool.block("After", "add")).toContainText("10 measured");
    await tool.visit("?lesson=9", site.url);
    await expect(page).toHaveTitle("next");
    await expect(tool.lesson).toContainText("A constant in a register");
  });

  test("the compiler is kept only once it is used, and then works offline", async ({ tool, page }) => {
    const site = await serveFolder(DIST);
    await tool.visit("", site.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    expect(readFileSync(`${DIST}/sw.js`, "utf8")).not.toContain(".part");
    expect(await page.evaluate(() => caches.has("cfgscope-clang"))).toBe(false);
    await tool.drawn(() => tool.chooseNamed({ "t.c": "int twice(int x) { return 2 * x; }" }));
    await site.close();
    await tool.reload();
    await expect(tool.block("Start", "entry")).toContainText("mul nsw i32 2");
  });

  test("a server that hangs or gives 502 is taken for none", async ({ tool, page }) => {
    const site = await serveFolder(DIST);
    await tool.visit("", site.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    for (const answer of [(response) => response.writeHead(502).end(), () => undefined]) {
      site.server.removeAllListeners("request").on("request", (_, response) => answer(response));
      await tool.reload();
      await expect(tool.block("After", "top.join_crit_edge")).toBeVisible();
    }
    await site.close();
  });
});

const PARTS = {
  "the lessons": { address: /reader-.*js$/, button: "Lessons", shows: "Dominators and loops" },
  "the editor": { address: /editors-.*js$/, button: "Edit IR", shows: "source_filename" },
  "the full module": { address: /cfgscope_bg.*wasm$/, button: "Run", shows: "10 measured" },
};

for (const [part, { address, button, shows }] of Object.entries(PARTS)) {
  test(`when ${part} cannot be fetched, Retry goes on from there`, async ({ tool, page, context }) => {
    const site = await serveFolder(DIST);
    await context.route(address, (route) => route.abort());
    await tool.visit("", site.url);
    await tool.open(`source_filename = "t.c"\n${file("www/samples/counters.ll")}`);
    await tool.click(button);
    await expect(tool.alert).toContainText("could not be loaded");
    await context.unroute(address);
    await tool.click("Retry");
    await expect(page.getByText(shows).first()).toBeVisible();
    await expect(tool.alert).toHaveCount(0);
    tool.failures.length = 0;
    await site.close();
  });
}
