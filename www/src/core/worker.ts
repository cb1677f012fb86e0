// The Rust core, off the main thread.

import { expose } from "comlink";
import init, { Core, type Choice, type CoreError, type HandEdit, type Lens, type Spot } from "#core";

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
  frame: async (step: number, lens: Lens) => (await ready).frame(step, lens),
  parts: async (step: number) => (await ready).parts(step),
  inspect: async (step: number, spot: Spot) => (await ready).inspect(step, spot),
  refusal: async (step: number, edit: HandEdit) => (await ready).refusal(step, edit),
  ir: async (step: number) => (await ready).ir(step),
  isProfile: async (head: Uint8Array) => (await ready).isProfile(head),
  setProfile: (file: Uint8Array | undefined) => ask((core) => core.setProfile(file)),
  moduleReport: async () => (await ready).moduleReport(),
  functionReport: async () => (await ready).functionReport(),
  signature: async (name: string) => (await ready).signature(name),
  startRun: (entry: string, words: string[]) => ask((core) => core.startRun(entry, words)),
  advanceRun: async (shouldStop: boolean) => (await ready).advanceRun(shouldStop),
  replay: () => ask((core) => core.replay()),
  targets: async () => (await ready).targets(),
  modes: async () => (await ready).modes(),
};

export type Api = typeof api;
expose(api);
