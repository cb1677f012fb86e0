// What the tests do to the page, in a user's words.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { preview } from "vite";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));

export const file = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

class Tool {
  /** `failures` collects what the page throws or logs as an error. */
  constructor(
    readonly page: Page,
    readonly failures: string[] = [],
  ) {
    page.on("pageerror", (error) => failures.push(error.message));
    page.on("console", (message) => message.type() === "error" && failures.push(message.text()));
  }

  get status() {
    return this.page.getByRole("status");
  }

  get alert() {
    return this.page.getByRole("alert");
  }

  get sidebar() {
    return this.page.getByRole("complementary");
  }

  get lesson() {
    return this.page.getByRole("region", { name: "Lesson" });
  }

  /** Without comments, on one line. */
  async copyIr() {
    return (await this.copy("Copy IR")).replace(/;.*/g, "").replace(/\s+/g, " ");
  }

  async copy(name: string) {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    const button = this.page.getByRole("button", { name });
    await button.click();
    await expect(button).toHaveText("Copied");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async saved(action: () => Promise<unknown>) {
    const saving = this.page.waitForEvent("download");
    await action();
    return readFileSync(await (await saving).path());
  }

  async exported(button: string) {
    await this.inMenu("More", "Export");
    return this.saved(() => this.click(button));
  }

  async inMenu(menu: string, name: string) {
    await this.click(menu);
    await this.click(name);
    if (await this.page.locator(".menu:popover-open").count()) await this.page.keyboard.press("Escape");
  }

  async search(text: string) {
    await this.page.keyboard.press("/");
    await this.page.getByRole("combobox", { name: "A block, a value" }).fill(text);
    await this.page.keyboard.press("Enter");
    await expect(this.page.getByRole("dialog")).toHaveCount(0);
  }

  /** Within its pane. */
  async place(caption: string, name: string) {
    const [pane, block] = [
      await this.pane(caption).boundingBox(),
      await this.block(caption, name).boundingBox(),
    ];
    return {
      x: Math.round(block!.x - pane!.x),
      y: Math.round(block!.y - pane!.y),
      width: Math.round(block!.width),
    };
  }

  get functionName() {
    return this.page.getByRole("button", { name: /^Function / });
  }

  async pickFunction(name: string) {
    await this.functionName.click();
    await this.page.keyboard.type(name);
    await this.press("Enter");
  }

  pane(caption: string) {
    return this.page.getByRole("region", { name: caption, exact: true });
  }

  block(caption: string, name: string) {
    return this.pane(caption).locator(`[data-block="${name}"]`);
  }

  names(caption: string) {
    return this.pane(caption)
      .locator("[data-block]")
      .evaluateAll((blocks) => blocks.map((block) => block.getAttribute("data-block")).sort());
  }

  marks() {
    return this.page.evaluate(() => performance.getEntriesByName("cfgscope:drawn").length);
  }

  async drawn(action: () => Promise<unknown>) {
    const before = await this.marks();
    await action();
    await expect.poll(() => this.marks()).toBeGreaterThan(before);
  }

  async visit(query = "", site = process.env.SITE) {
    await this.page.goto(site + query);
    await expect.poll(() => this.marks()).toBeGreaterThan(0);
  }

  async reload() {
    // Long enough for the last change to be written, which no person would outrun.
    await this.page.waitForTimeout(200);
    await this.page.reload();
    await expect.poll(() => this.marks()).toBeGreaterThan(0);
  }

  async newTab(context = this.page.context()) {
    return new Tool(await context.newPage(), this.failures);
  }

  /** The names of the user's documents, the newest first. */
  async recent() {
    await this.click("Recent");
    await expect(this.page.getByRole("dialog")).toContainText("in this browser");
    const names = await this.page.locator(".recent .document b").allTextContents();
    await this.click("Close");
    return names;
  }

  async openRecent(name: string) {
    await this.click("Recent");
    await this.drawn(() => this.page.locator(".recent").getByText(name, { exact: true }).first().click());
  }

  async editor() {
    const editor = this.page.getByRole("textbox", { name: "LLVM IR" });
    if (!(await editor.isVisible())) await this.page.getByRole("button", { name: "Edit IR" }).first().click();
    return editor;
  }

  /** In place of the editor's text. */
  async write(text: string) {
    const editor = await this.editor();
    await this.drawn(() => editor.fill(text));
  }

  get source() {
    return this.page.getByRole("textbox", { name: "Source" });
  }

  sourceLine(text: string) {
    return this.source.locator(".cm-line", { hasText: text });
  }

  /** Each figure in the gutter of the source, with its odds. */
  gutter() {
    return this.page.locator(".figures .cm-gutterElement > div").evaluateAll((rows) =>
      rows.map((row) =>
        [...row.children]
          .map((part) => part.textContent)
          .join(" ")
          .trim(),
      ),
    );
  }

  async typeSpace() {
    await (await this.editor()).press("ControlOrMeta+End");
    await this.press("Space");
  }

  async paste(text: string) {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  /** Of the first even branch on show. */
  async setProbability(percent: string) {
    await this.page.locator(".pane").last().getByText("T 50%").first().click();
    await this.drawn(() => this.page.getByLabel("Probability in percent").fill(percent));
  }

  /** Keeps it busy for good. */
  async stallWorker() {
    // The survey must be over: a worker that is stuck in it is replaced without being asked.
    await this.functionName.click();
    await expect(this.page.getByRole("dialog").getByRole("option").first()).toContainText(/\d steps?/);
    await this.page.keyboard.press("Escape");
    const worker = this.page.workers().at(-1)!;
    await worker.evaluate(() =>
      setTimeout(() => {
        for (;;);
      }),
    );
  }

  choose(content: string | Buffer) {
    return this.chooseNamed({ "input.ll": content });
  }

  chooseNamed(contents: Record<string, string | Buffer>) {
    const files = Object.entries(contents).map(([name, content]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(content),
    }));
    return this.page.locator("input[type=file]").first().setInputFiles(files);
  }

  /** As the files `0.ll`, `1.ll` and so on. */
  chooseAll(texts: string[]) {
    return this.chooseNamed(Object.fromEntries(texts.map((text, index) => [`${index}.ll`, text])));
  }

  open(content: string | Buffer) {
    return this.drawn(() => this.choose(content));
  }

  sample(title: string) {
    return this.drawn(() => this.chooseSample(title));
  }

  async chooseSample(title: string) {
    await this.click("Samples");
    await this.page.getByRole("combobox", { name: "A pass, or words" }).fill(title);
    await this.page.keyboard.press("Enter");
  }

  press(key: string) {
    return this.drawn(() => this.page.keyboard.press(key));
  }

  click(name: string) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }
}

export const test = base.extend<{ tool: Tool }>({
  tool: async ({ page }, use) => {
    const tool = new Tool(page);
    await use(tool);
    expect(tool.failures).toEqual([]);
  },
});

/** On a free port of localhost. */
export async function serveFolder(folder: string) {
  const server = await preview({
    configFile: false,
    appType: "mpa",
    build: { outDir: folder },
    preview: { port: 0, cors: true },
  });
  return { url: server.resolvedUrls!.local[0], server: server.httpServer, close: () => server.close() };
}

/** The address's part that gives a file the first sample's passes. */
export const SPLITTING = "?passes=break-crit-edges,spec-phis";

/** A chain of blocks that may each leave for one exit. All of those edges are critical. */
export function bailouts(count: number) {
  const blocks = Array.from({ length: count }, (_, i) => `b${i}: br i1 %c, label %exit, label %b${i + 1}`);
  return `define void @bailouts(i1 %c) {\n${blocks.join("\n")}\nb${count}: br label %exit\nexit: ret void }`;
}
