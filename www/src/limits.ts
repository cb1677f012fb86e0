// The page's own limits. Those of the core are in `src/limits.rs`, and `docs/formats.md` lists both.

/** The core's limit, checked before a file is read. */
export const INPUT_BYTES = 256 << 20;
/** Characters. Mail and chat programs cut longer addresses. */
export const LINK_LENGTH = 32_000;
/** A link unpacks to no more than this. */
export const LINK_BYTES = 32 << 20;
export const DOCUMENT_BYTES = 32 << 20;
export const LESSON_BYTES = 256 << 10;
/** Of a program with its headers, or of the source files beside IR. */
export const SOURCE_BYTES = 4 << 20;
/** For one run of clang. */
export const COMPILE_SECONDS = 60;
export const COMPILER_OUTPUT_BYTES = 128 << 20;

export function mebibytes(bytes: number): string {
  return `${bytes / (1 << 20)} MiB`;
}
