// What users stored with earlier releases opens whole. The files in `stored` were recorded, and never change.

import { gunzipSync, gzipSync } from "node:zlib";
import { bailouts, expect, file, test } from "./page";

const recorded = (name: string) => JSON.parse(file(`www/tests/stored/${name}`));
const unpacked = (link: string) =>
  JSON.parse(String(gunzipSync(Buffer.from(link.split(/#v\d\./)[1], "base64url"))));
const packed = (workspace) => `#v2.${gzipSync(JSON.stringify(workspace)).toString("base64url")}`;

const STORED_LINK = file("www/tests/stored/link-v1.txt").trim();

/** What the stored link and workspace hold: a profile, a hand edit, a step, a view and an overlay. */
async function expectStored(tool) {
  await expect(tool.page.locator(".stepper span")).toHaveText(/^26 \//);
  await expect(tool.status).toContainText("%latch → %done");
  await expect(tool.block("After", "loop")).toContainText("30 runs");
  await expect(tool.block("After", "latch")).toContainText("idom %loop");
  await expect(tool.pane("Before")).toHaveCount(0);
}

test("a link and a workspace of version 1 open whole, and a new link holds the same", async ({
  tool,
  page,
}) => {
  await tool.visit(STORED_LINK);
  await expectStored(tool);
  const link = await tool.copy("Copy link");
  await tool.visit("?passes=");
  await tool.visit("", link);
  await expectStored(tool);
  await tool.visit("?passes=");
  await tool.open(file("www/tests/stored/workspace-v1.json"));
  await expectStored(tool);
  await page.reload();
  await expectStored(tool);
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

test("the user's text survives a reload, and a link does not replace it", async ({ tool, page }) => {
  await tool.visit();
  await tool.open("define void @f() { mine: ret void }");
  await page.reload();
  await expect(tool.block("Start", "mine")).toBeVisible();
  await tool.visit(STORED_LINK);
  await expectStored(tool);
  await tool.drawn(() => page.getByLabel("Common pipelines").selectOption("lcssa"));
  await page.reload();
  await expect(tool.block("Start", "latch")).toBeVisible();
  await tool.openRecent("input.ll");
  expect(await tool.names("Start")).toEqual(["mine"]);
});

/** The recorded IR also has the weights and declarations of later steps, unused, and numbers its nodes with them. */
function withoutLaterSteps(ir: string) {
  const weights = /^(!\d+) = (!\{!"(?:branch_weights|function_entry_count)".*)\n/gm;
  const nodes = new Map([...ir.matchAll(weights)].map(([, name, text]) => [name, text]));
  return ir
    .replace(weights, "")
    .replace(/!prof (!\d+)/g, (whole, name) => nodes.get(name) ?? whole)
    .replace(/^declare void (@llvm\.instrprof\S+\().*\n/gm, (line, start) =>
      ir.includes(`call void ${start}`) ? line : "",
    );
}

/** What a fragment lacks is supplied in a way that LLVM takes, and when the links were made it was not. */
function ownPart(ir: string) {
  const isOwn = (line: string) => line !== "" && !/"(not in the input|cfgscope)"/.test(line);
  const lines = withoutLaterSteps(ir).split("\n").filter(isOwn);
  const isSetting = (line: string) => /^(source_filename|target|%\S+ = type) /.test(line);
  return [lines.filter(isSetting), lines.filter((line) => !isSetting(line))];
}

for (const version of [1, 2]) {
  test(`each link of version ${version} opens at the IR that it was made at`, async ({ tool, page }) => {
    // Both versions hold the same places.
    const made = recorded("links-v1.json");
    await tool.visit();
    for (const [label, { link }] of Object.entries(recorded(`links-v${version}.json`))) {
      await tool.drawn(() => page.goto(process.env.SITE + link));
      expect(ownPart(await tool.copy("Copy IR")), label).toEqual(ownPart(made[label].ir));
      await expect(page.getByText("This is the nearest step"), label).toHaveCount(0);
    }
  });
}

/** Puts records into IndexedDB. JSON has a profile's bytes as an array. */
function store(page, records) {
  return page.evaluate(
    (records) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("keyval-store");
        opening.onsuccess = () => {
          const writing = opening.result.transaction("keyval", "readwrite");
          for (const [key, record] of Object.entries(records)) {
            if (record.profile) record.profile = Uint8Array.from(record.profile);
            writing.objectStore("keyval").put(record, key);
          }
          writing.oncomplete = resolve;
        };
      }),
    records,
  );
}

test("a document of version 1 and a workspace of version 2 open whole", async ({ tool, page }) => {
  await tool.visit();
  await store(page, recorded("document-v1.json"));
  await tool.openRecent("counters.ll");
  await expectStored(tool);
  await tool.sample("Critical edges");
  await tool.open(file("www/tests/stored/workspace-v2.json"));
  await expectStored(tool);
});

test("the draft of version 1 becomes a document, once", async ({ tool, page }) => {
  await tool.visit();
  await store(page, { "cfgscope-draft": file("www/tests/stored/draft-v1.json") });
  const next = await tool.newTab();
  await next.visit();
  await next.reload();
  expect(await next.copy("Copy IR")).toBe(recorded("links-v1.json")["a dump with from, edited"].ir);
  expect(await next.recent()).toEqual([recorded("draft-v1.json").name]);
});

test("a link finds its step and its edit when a pass takes other steps, or says that it cannot", async ({
  tool,
  page,
}) => {
  await tool.visit("?passes=break-crit-edges");
  await tool.open(bailouts(5));
  await tool.press("ArrowRight");
  await tool.press("ArrowRight");
  await tool.setProbability("10");
  const [ir, workspace] = [await tool.copyIr(), unpacked(await tool.copy("Copy link"))];
  expect(workspace.edits).toMatchObject([
    { function: "bailouts", at: { pass: "break-crit-edges", occurrence: 1, offset: 2 } },
  ]);
  // As if the pass had had one more explanation when the link was made.
  workspace.edits[0].at.offset = workspace.view.step.at.offset = 3;
  await tool.drawn(() => page.goto(process.env.SITE + packed(workspace)));
  expect(await tool.copyIr()).toBe(ir);

  await tool.drawn(() => page.goto(process.env.SITE + packed({ ...workspace, passes: "lcssa" })));
  await expect(page.getByText("saved after step 3 of break-crit-edges")).toBeVisible();
  await expect(page.getByText("That pass is not in the pipeline")).toBeVisible();
  expect(unpacked(await tool.copy("Copy link")).edits).toEqual(workspace.edits);
});

test("a link shows the same blocks on another screen, after a zoom or only a pan", async ({ tool, page }) => {
  await tool.visit("?passes=break-crit-edges");
  await tool.open(bailouts(40));
  const middle = (tool) =>
    tool.pane("Start").evaluate((pane) => {
      const centre = (element) =>
        element.getBoundingClientRect().top + element.getBoundingClientRect().height / 2;
      const distance = (block) => Math.abs(centre(block) - centre(pane));
      return [...pane.querySelectorAll("[data-block]")].sort((a, b) => distance(a) - distance(b))[0].dataset
        .block;
    });
  for (const key of ["ArrowDown", "+"]) {
    await page.keyboard.press(key);
    for (let left = 9; left > 0; left--) await page.keyboard.press("ArrowDown");
    const [link, other] = [await tool.copy("Copy link"), await tool.newTab()];
    await other.page.setViewportSize({ width: 1500, height: 900 });
    await other.visit("", link);
    expect(await middle(tool)).not.toMatch(/^b[012]$/);
    await expect.poll(() => middle(other)).toBe(await middle(tool));
    await other.page.close();
  }
});
