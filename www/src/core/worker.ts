// The Rust core, off the main thread.

import { expose } from "comlink";
import init, { Core, type Choice, type CoreError, type Style } from "#core";

/** A refusal is an answer. Anything else that the core throws means that it has crashed. */
export type Answer<T> = { value: T } | { refusal: CoreError };

const ready = init().then(() => new Core());

async function ask<T>(question: (core: Core) => T): Promise<Answer<T>> {
  const core = await ready;
  try {
    return { value: question(core) };
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    return { refusal: thrown as CoreError };
  }
}

const api = {
  passes: async () => (await ready).passes(),
  checkPipeline: (passes: string) => ask((core) => core.checkPipeline(passes)),
  open: (text: string | undefined, choice: Choice) => ask((core) => core.open(text, choice)),
  frame: async (step: number, style: Style) => (await ready).frame(step, style),
  block: async (step: number, id: number) => (await ready).block(step, id),
};

export type Api = typeof api;
expose(api);
