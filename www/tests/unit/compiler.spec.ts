// What the page makes of clang's words, and how it keeps up with typing. Clang is a stand-in here.

import { signal } from "@preact/signals";
import { expect, test } from "@playwright/test";
import { disassemble } from "../../src/compiler/bitcode";
import { readDiagnostics } from "../../src/compiler/diagnostics";
import { programOf } from "../../src/compiler/program";
import { SOURCE_BYTES } from "../../src/limits";
import { Store } from "../../src/state/store";
import { FakeCore } from "./fakes";

const NOTHING = { hasFailed: false, output: "", messages: "", dump: "" };

test("a fault in a library's header lands on the user's line that leads to it", () => {
  const log = `In file included from t.cpp:1:
/usr/include/v.h:9:3: error: no matching constructor
    9 |   T();
      |   ^
t.cpp:2:11:{2:11-2:14}: note: in instantiation of 'V<S>' requested here
    2 | /*é*/ int abc;
      |           ^~~
In file included from t.cpp:1:
/usr/include/w.h:4:1: warning: odd
clang: error: unknown argument: '-fbogus'
`;
  const read = readDiagnostics(log, new Map([["t.cpp", "#include <v.h>\n/*é*/ int abc;"]]));
  expect(
    read.map((it) => [it.severity, it.cause, it.location?.line, it.location?.column, it.endColumn]),
  ).toEqual([
    ["error", "in /usr/include/v.h:9: no matching constructor", 2, 10, 13],
    ["warning", "in /usr/include/w.h:4: odd", 1, 1, undefined],
    ["error", "unknown argument: '-fbogus'", undefined, undefined, undefined],
  ]);
});

test("bitcode from a later LLVM is called too new, and any other that fails damaged", async () => {
  const failing = (producer) => async () => ({
    ...NOTHING,
    hasFailed: true,
    messages: `error: Unknown attribute kind (200) (Producer: 'LLVM${producer}.1.0' Reader: 'LLVM 22.1.6')`,
  });
  await expect(disassemble(new Uint8Array(), failing(24))).rejects.toThrow("from LLVM 24, which is too new");
  await expect(disassemble(new Uint8Array(), failing(22))).rejects.toThrow("damaged");
});

/** Each compile waits until `finish` is called, and gives its source as its IR. */
function typing() {
  const [compiled, waiting] = [[], []];
  const run = (_, files) =>
    new Promise((resolve) => {
      compiled.push(files.get("t.c"));
      waiting.push(() => resolve({ ...NOTHING, dump: `${files.get("t.c")}\ndefine ` }));
    });
  const compiler = { run, runs: signal(0), stop: () => undefined };
  const store = new Store(new FakeCore().connect, { compiler, keptResult: async () => undefined } as never);
  const finish = async () => {
    await expect.poll(() => waiting.length).toBe(1);
    waiting.pop()();
  };
  return { store, compiled, finish };
}

test("of the texts that are typed during a compile, only the newest is compiled and shown", async () => {
  const { store, compiled, finish } = typing();
  store.opener.openProgram(programOf("t.c", "a"));
  await expect.poll(() => compiled).toEqual(["a"]);
  store.opener.type("ab");
  store.opener.type("abc");
  await finish();
  await finish();
  await store.engine.settled();
  expect(compiled).toEqual(["a", "abc"]);
  expect(store.current.value?.ir).toBe("abc\ndefine ");
});

test("an equal program is not compiled again, and keeps its result while it is edited", async () => {
  const { store, compiled, finish } = typing();
  store.opener.openProgram(programOf("t.c", "a"));
  await finish();
  await store.engine.settled();
  store.opener.openProgram(programOf("t.c", "a"));
  await store.engine.settled();
  store.opener.type("ab");
  expect(store.ir.value).toBe("a\ndefine ");
  await finish();
  expect(compiled).toEqual(["a", "ab"]);
});

test("a source past the limit never reaches clang", async () => {
  const { store, compiled } = typing();
  store.opener.openProgram(programOf("t.c", " ".repeat(SOURCE_BYTES + 1)));
  await store.engine.settled();
  expect(store.errors.value[0].cause).toContain("larger than the limit of 4 MiB");
  expect(compiled).toEqual([]);
});
