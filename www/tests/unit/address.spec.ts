import { expect, test } from "@playwright/test";
import { FakeWindow, openTab } from "./fakes";

const saved = (shelf, text: string) =>
  expect.poll(() => JSON.stringify([...shelf.records.values()])).toContain(text);

async function withMine() {
  const tab = await openTab();
  await tab.store.opener.openText({ name: "mine.ll", text: "one" });
  await saved(tab.shelf, "mine.ll");
  return tab;
}

test("a tab returns to its own document and step, and a new tab to the latest", async () => {
  const { store, window, shelf } = await withMine();
  await store.engine.settled();
  store.view.goTo(6);
  store.engine.markPainted();
  await saved(shelf, '"offset":6');
  const second = await openTab(new FakeWindow(), shelf);
  expect(second.store.document.text.value).toBe("one");
  await second.store.opener.openText({ name: "other.ll", text: "two" });
  await saved(shelf, "other.ll");
  const reloaded = await openTab(window, shelf);
  expect([reloaded.store.document.text.value, reloaded.store.view.step()]).toEqual(["one", 6]);
});

test("a document that another tab holds is edited as a copy", async () => {
  const { store, shelf, recent } = await withMine();
  const { id } = store.document.identity.value;
  const second = await openTab(new FakeWindow(), shelf, [id]);
  second.store.opener.type("changed");
  await saved(shelf, "changed");
  expect((await recent.library.load(id))!.content.source.text).toBe("one");
  expect(await second.listed()).toHaveLength(2);
});

test("undo does not write over what another tab has done since", async () => {
  const { store, shelf, recent, sample } = await withMine();
  const { id } = store.document.identity.value;
  const second = await openTab(new FakeWindow(), shelf);
  store.opener.openSample(sample);
  await new Promise((resolve) => setTimeout(resolve, 5));
  second.store.opener.type("changed");
  await saved(shelf, "changed");
  store.document.undo();
  await expect.poll(() => store.document.identity.value.id).not.toBe(id);
  expect((await recent.library.load(id))!.content.source.text).toBe("changed");
});

test("Back and Forward go through documents and functions, and typing makes no entry", async () => {
  const { store, window } = await withMine();
  await store.engine.settled();
  store.view.goTo(3);
  store.opener.type("one more");
  store.choices.chooseFunction("g");
  expect(window.entries.map(({ href }) => new URL(href).search)).toEqual(["", "", "?function=g"]);
  const where = () => [store.document.text.value, store.document.choice.value.functionName];
  window.go(-1);
  await expect.poll(where).toEqual(["one more", "one"]);
  expect(store.view.target.value).toBe(3);
  window.go(-1);
  await expect.poll(where).toEqual(["sample", undefined]);
  window.go(2);
  await expect.poll(where).toEqual(["one more", "g"]);
  expect(window.entries).toHaveLength(3);
});

test("a link replaces nothing, and becomes a document when it is edited", async () => {
  const { store, address, shelf } = await withMine();
  await store.engine.settled();
  store.view.goTo(4);
  const visit = await openTab(new FakeWindow(new URL((await address.link())!).hash), shelf);
  expect([visit.store.view.step(), await visit.listed()]).toEqual([4, ["mine.ll"]]);
  expect(visit.window.location.href).toContain("#v2.");
  visit.store.opener.type("changed");
  await expect.poll(visit.listed).toEqual(["mine.ll", "mine.ll (edited)"]);
  expect(visit.window.location.href).not.toContain("#");
});

test("an embedded page leaves history alone", async () => {
  const { store, window } = await openTab(new FakeWindow("?embed&passes=mem2reg"));
  expect([store.document.choice.value.passes, window.location.state]).toEqual(["mem2reg", null]);
});

test("when storage is full it says so, and the tab still has every document", async () => {
  const { store, shelf, recent } = await withMine();
  shelf.isFull = true;
  await store.opener.openText({ name: "second.ll", text: "two" });
  await expect.poll(() => store.workbench.notices.value.storage).toContain("storage is full");
  const { id } = store.document.identity.value;
  await store.opener.openText({ name: "third.ll", text: "three" });
  await recent.open(id);
  expect(store.document.text.value).toBe("two");
  shelf.isFull = false;
  store.opener.type("two more");
  await expect.poll(() => store.workbench.notices.value.storage).toBeUndefined();
});
