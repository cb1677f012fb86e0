// The worker in which clang runs.

import type * as Yowasp from "@yowasp/clang";
import { expose } from "comlink";
import { invoke, type Files, type Printed } from "./clang";
import { download } from "./download";
import { GLUE, type Manifest } from "./folder";

let glue: typeof Yowasp & { runClang: Yowasp.Command };

const api = {
  async load(folder: string, manifest: Manifest, onProgress: (bytes: number) => void): Promise<void> {
    const files = await download(folder, manifest, onProgress);
    // The glue has no other way to be given its files than to fetch them.
    globalThis.fetch = (address) => {
      const name = (address as URL).pathname.split("/").at(-1) ?? "";
      const type = name.endsWith(".wasm") ? "application/wasm" : "application/x-tar";
      return Promise.resolve(new Response(files.get(name), { headers: { "Content-Type": type } }));
    };
    glue = (await import(/* @vite-ignore */ folder + GLUE)) as typeof glue;
    await glue.runLLVM(undefined, {}, { fetchProgress: () => undefined });
    files.clear();
  },

  run(args: string[], files: Files): Promise<Printed> {
    return invoke(args[1] === "-cc1" ? glue.runLLVM : glue.runClang, args, files);
  },
};

export type CompilerApi = typeof api;

expose(api);
