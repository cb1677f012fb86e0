import { wrap } from "comlink";
import type { Api } from "./service";

/** The page's end of the worker. */
export class CoreClient {
  private worker!: Worker;
  private api!: Api;
  /** Each fails a question that is under way. */
  private readonly waiting = new Set<(cause: Error) => void>();

  constructor(
    private readonly startWorker: () => Worker,
    private readonly onDeath: (cause: string) => void,
  ) {
    this.start();
  }

  /** Fails with `Restarted` if the worker is replaced first. */
  ask<T>(question: (api: Api) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      void question(this.api)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  /** A trap leaves a WebAssembly instance unusable. The new one has nothing open. */
  restart(): void {
    this.stop();
    this.start();
  }

  stop(): void {
    this.worker.terminate();
    this.worker.dispatchEvent(new Event("stopped"));
    for (const fail of this.waiting) fail(new Restarted());
    this.waiting.clear();
  }

  private start(): void {
    const worker = (this.worker = this.startWorker());
    this.api = wrap(worker) as unknown as Api;
    let isStopped = false;
    const died = (cause: string): void => {
      if (!isStopped) this.onDeath(cause);
    };
    worker.addEventListener("stopped", () => (isStopped = true));
    worker.addEventListener("error", ({ message }) => died(message || "it could not be loaded"));
    if (!isSecureContext) return;
    const lock = crypto.randomUUID();
    void this.api
      .holdLock(lock)
      .then(() => navigator.locks.request(lock, () => died("the browser ended it")));
  }
}

export class Restarted extends Error {}
