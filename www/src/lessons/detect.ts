/** The front matter that starts a lesson, with its format version. */
export const FRONT_MATTER = /^\uFEFF?\s*---[ \t]*\r?\ncfgscope-lesson:[ \t]*(\S*)[^]*?\n---[ \t]*\r?\n/;

export function isLesson(text: string): boolean {
  return FRONT_MATTER.test(text.slice(0, 1000));
}
