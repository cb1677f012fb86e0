// The compiler's folder in the site, which `compiler.plugin.ts` writes and `download.ts` reads.

export const GLUE = "bundle.js";
export const MANIFEST = "manifest.json";
/** The service worker finds the glue there too. */
export const CACHE = "cfgscope-clang";

export interface Manifest {
  /** By the name that the glue asks for. Each is gzipped, and then cut into these parts. */
  files: Record<string, string[]>;
  /** Of all parts. */
  bytes: number;
}

/** A folder for each version, so that no cache can mix two. */
export function folderOf(version: string): string {
  return `clang/${version}/`;
}
