import { wrap, type Remote } from "comlink";
import type { Api } from "./worker";

/** The page's end of the worker. */
export class CoreClient {
  private worker = CoreClient.start();
  api: Remote<Api> = wrap<Api>(this.worker);

  /** A trap leaves a WebAssembly instance unusable. The new one has nothing open. */
  restart(): void {
    this.worker.terminate();
    this.worker = CoreClient.start();
    this.api = wrap<Api>(this.worker);
  }

  private static start(): Worker {
    return new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  }
}
