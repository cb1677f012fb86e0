// The page's own limits. Those of the core are in `src/limits.rs`, and `docs/formats.md` lists both.

/** The core's limit, checked before a file is read. */
export const INPUT_BYTES = 256 << 20;
/** Characters. Mail and chat programs cut longer addresses. */
export const LINK_LENGTH = 32_000;
/** A link unpacks to no more than this. */
export const LINK_BYTES = 32 << 20;
export const DOCUMENT_BYTES = 32 << 20;
export const LESSON_BYTES = 256 << 10;

export function mebibytes(bytes: number): string {
  return `${bytes / (1 << 20)} MiB`;
}
