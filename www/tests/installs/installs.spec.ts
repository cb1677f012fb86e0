import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { expect, file, serveFolder, test } from "../page";

const installed = (...parts) => join(process.env.INSTALLED, ...parts);
const checkout = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const CLAMP = JSON.stringify(file("www/samples/critical-edges.ll"));
const ELEMENT = `<cfg-scope passes="break-crit-edges" step="1">${JSON.parse(CLAMP)}</cfg-scope>`;

for (const [name, command] of Object.entries({
  "dist's program": () => [process.env.CFGSCOPE],
  "cargo's program, given the site's archive,": () => [
    installed("from-crate/bin/cfgscope"),
    "--site",
    installed("site"),
  ],
})) {
  test(`${name} shows a file with its profile`, async ({ tool }) => {
    const [program, ...site] = command();
    const inputs = [
      checkout("tests/profiles/program.ll"),
      "--profile",
      checkout("tests/profiles/llvm22.profdata"),
    ];
    const server = spawn(program, ["view", ...inputs, "--function=work", "--no-browser", ...site], {
      cwd: installed(),
    });
    try {
      const [line] = await once(server.stdout, "data");
      await tool.visit("", /http\S+/.exec(String(line))[0]);
      await expect(tool.sidebar).toContainText("Matched");
    } finally {
      server.kill();
    }
  });
}

test("dist's program compiles a file with its header, given the compiler's archive", async ({ tool }) => {
  writeFileSync(installed("twice.h"), "#define TWICE(x) (2 * (x))");
  writeFileSync(installed("twice.c"), '#include "twice.h"\nint twice(int x) { return TWICE(x); }');
  const view = ["view", installed("twice.c"), "--no-browser"];
  expect(String(spawnSync(process.env.CFGSCOPE, view).stderr)).toContain("cfgscope-clang.tar.gz");
  expect(existsSync(installed("site/clang"))).toBe(false);
  const server = spawn(process.env.CFGSCOPE, [...view, "--site", installed("compiler")]);
  try {
    const [line] = await once(server.stdout, "data");
    await tool.visit("", /http\S+/.exec(String(line))[0]);
    await expect(tool.block("Start", "entry")).toContainText("mul nsw i32 2");
  } finally {
    server.kill();
  }
});

test("cargo's program says how to get the site", () => {
  const { stderr } = spawnSync(installed("from-git/bin/cfgscope"), [
    "view",
    checkout("www/samples/switch.ll"),
  ]);
  expect(String(stderr)).toContain("cargo xtask build");
});

test("the package works in Node, and has types", () => {
  const script = installed("consumer/main.mts");
  const program = `import { check, graph, hot, opt } from "cfgscope";
    const options = { passes: "break-crit-edges" };
    console.log((await graph(${CLAMP}, options)).blocks.length, (await opt(${CLAMP}, options)).ir.includes("mid.out_crit_edge:"));
    const [line] = (await hot(${JSON.stringify(file("tests/hot/collatz.ll"))})).lines;
    const { findings } = await check(${JSON.stringify(file("tests/dumps/weights-harmed.txt"))}, { function: "either" });
    console.log(line.count, findings.map(({ kind }) => kind).join(), (await check([${CLAMP}, ${CLAMP}])).findings.length);
    await opt("define oops").catch((error) => console.log(error.line));`;
  writeFileSync(script, program);
  execFileSync(checkout("www/node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", script], {
    cwd: installed(),
  });
  expect(
    String(execFileSync("node", [installed("consumer/main.mjs")], { env: { PATH: process.env.PATH } })),
  ).toBe("6 true\n60542 dropped 0\n1\n");
});

test("the package works from a bundler and from a script tag", async ({ page }) => {
  const bundled = `import "cfgscope/element"; import { steps } from "cfgscope";
    steps(${CLAMP}, { passes: "break-crit-edges" }).then((all) => (document.title = all.length + " steps"));`;
  writeFileSync(installed("consumer/app.js"), bundled);
  writeFileSync(
    installed("consumer/index.html"),
    `<meta charset="utf-8">${ELEMENT}<script type="module" src="./app.js"></script>`,
  );
  writeFileSync(
    installed("consumer/plain.html"),
    `<meta charset="utf-8"><script src="node_modules/cfgscope/cfg-scope.js"></script>${ELEMENT}`,
  );
  await build({ root: installed("consumer"), base: "./", configFile: false, logLevel: "error" });
  const site = await serveFolder(installed("consumer"));
  for (const path of ["plain.html", "dist/index.html"]) {
    await page.goto(site.url + path);
    await expect(page.locator('[data-block="top.out_crit_edge"]')).toBeVisible();
  }
  await expect(page).toHaveTitle("2 steps");
  await site.close();
});
