const FRONT_MATTER = /^\uFEFF?\s*---[ \t]*\r?\n[^]*?\n---[ \t]*\r?\n/;

/** The lines between `---` that start a lesson, with the format version that they give. */
export function frontMatter(text: string): { head: string; version: string } | undefined {
  const head = FRONT_MATTER.exec(text.slice(0, 4000))?.[0] ?? "";
  const version = /^cfgscope-lesson:[ \t]*(\S*)/m.exec(head)?.[1];
  return version === undefined ? undefined : { head, version };
}

export function isLesson(text: string): boolean {
  return frontMatter(text) !== undefined;
}
