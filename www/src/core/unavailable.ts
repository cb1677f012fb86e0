// Code that could not be fetched. It is told by its name, since no class survives the way out of a worker.

const NAME = "Unavailable";

export function unavailable(): Error {
  return Object.assign(new Error("a part of cfgscope could not be loaded"), { name: NAME });
}

export function isUnavailable(thrown: unknown): boolean {
  return thrown instanceof Error && thrown.name === NAME;
}
