// The page's end of clang's worker.

import { signal, type ReadonlySignal } from "@preact/signals";
import { proxy, wrap } from "comlink";
import { Connection } from "../core/client";
import { COMPILE_SECONDS } from "../limits";
import type { Files, Printed } from "./clang";
import { findOffer } from "./download";
import type { CompilerApi } from "./worker";

export interface Loading {
  /** Bytes. There are none to fetch if the browser has kept them. */
  arrived: number;
  total: number;
}

/** Runs that are remembered, so that undo and a second look are at once, and the most characters of each. */
const REMEMBERED = { runs: 8, size: 8 << 20 };

export class Compiler {
  private readonly state = { loading: signal<Loading | undefined>(undefined), runs: signal(0) };
  readonly loading: ReadonlySignal<Loading | undefined> = this.state.loading;
  /** How many are under way. */
  readonly runs: ReadonlySignal<number> = this.state.runs;
  private worker: { connection: Connection<CompilerApi>; loaded: Promise<void> } | undefined;
  private readonly remembered = new Map<string, Printed>();

  /** `folder` is the whole address of the compiler's. */
  constructor(
    private readonly folder: string,
    private readonly startWorker: () => Worker,
  ) {}

  /** Throws if the site has no compiler. */
  async bytesToDownload(): Promise<number> {
    const offer = this.worker ? undefined : await findOffer(this.folder);
    return offer && !offer.isKept ? offer.bytes : 0;
  }

  /** Loads the compiler if it must. Throws `Stopped`, or an error that is worded for the user. */
  async run(args: string[], files: Files): Promise<Printed> {
    const isText = [...files.values()].every((file) => typeof file === "string");
    const key = isText ? JSON.stringify([args, [...files]]) : undefined;
    const printed = this.remembered.get(key ?? "") ?? (await this.runAnew(args, files));
    if (key && key.length + printed.output.length + printed.dump.length <= REMEMBERED.size)
      this.remembered.set(key, printed);
    for (const old of [...this.remembered.keys()].slice(0, -REMEMBERED.runs)) this.remembered.delete(old);
    return printed;
  }

  /** Clang cannot be interrupted, so it goes with its worker. */
  stop(cause?: Error): void {
    this.worker?.connection.stop(cause);
    this.worker = undefined;
    this.state.loading.value = undefined;
  }

  private async runAnew(args: string[], files: Files): Promise<Printed> {
    const { connection, loaded } = (this.worker ??= this.start());
    await loaded;
    const overdue = new Error(`clang took longer than the limit of ${COMPILE_SECONDS} seconds`);
    const timer = setTimeout(() => this.stop(overdue), 1000 * COMPILE_SECONDS);
    const start = performance.now();
    this.state.runs.value = this.runs.peek() + 1;
    try {
      return await connection.ask((api) => api.run(args, files));
    } finally {
      clearTimeout(timer);
      this.state.runs.value = this.runs.peek() - 1;
      performance.measure("cfgscope:clang", { start });
    }
  }

  private start(): NonNullable<Compiler["worker"]> {
    const worker = this.startWorker();
    const connection = new Connection(wrap(worker) as unknown as CompilerApi, () => worker.terminate());
    const fail = (cause: Error): void => {
      if (!connection.isStopped) this.stop(cause);
    };
    worker.addEventListener("error", ({ message }) =>
      fail(new Error(`the compiler could not be loaded${message ? ` (${message})` : ""}`)),
    );
    const loaded = connection.ask(async (api) => {
      const offer = await findOffer(this.folder);
      const report = (arrived: number): void => {
        if (!connection.isStopped)
          this.state.loading.value = { arrived, total: offer.isKept ? 0 : offer.bytes };
      };
      report(0);
      await api.load(this.folder, offer, proxy(report));
    });
    loaded.then(() => (this.state.loading.value = undefined), fail);
    return { connection, loaded };
  }
}
