// The page's end of a worker.

import { wrap } from "comlink";
import type { Api } from "./service";
import { unavailable } from "./unavailable";

/** `onDeath` is told if the worker ends by itself. */
export type Connect = (onDeath: (cause: Error) => void) => Connection;

/** The worker was stopped before it answered. */
export class Stopped extends Error {}

export class Connection<Remote = Api> {
  /** Each fails a question that is under way. */
  private readonly waiting = new Set<(cause: Error) => void>();
  isStopped = false;

  constructor(
    private readonly api: Remote,
    private readonly terminate: () => void,
  ) {}

  ask<T>(question: (api: Remote) => Promise<T>): Promise<T> {
    if (this.isStopped) return Promise.reject(new Stopped());
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      void question(this.api)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  stop(cause: Error = new Stopped()): void {
    this.isStopped = true;
    this.terminate();
    for (const fail of this.waiting) fail(cause);
    this.waiting.clear();
  }
}

export function connectingTo(startWorker: () => Worker): Connect {
  return (onDeath) => {
    const worker = startWorker();
    const api = wrap(worker) as unknown as Api;
    const connection = new Connection(api, () => worker.terminate());
    const died = (cause: Error): void => {
      if (!connection.isStopped) onDeath(cause);
    };
    // Only a script that could not be fetched gives no message.
    worker.addEventListener("error", ({ message }) => died(message ? new Error(message) : unavailable()));
    if (isSecureContext) {
      const lock = crypto.randomUUID();
      void api
        .holdLock(lock)
        .then(() => navigator.locks.request(lock, () => died(new Error("the browser ended it"))));
    }
    return connection;
  };
}
