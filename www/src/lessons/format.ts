// Reads a lesson: Markdown, cut into pages at each `##`. docs/teaching.md describes it.

import { Lexer, type MarkedToken } from "marked";
import type { Overlay, Panes } from "#core";
import { LESSON_BYTES } from "../limits";
import { FRONT_MATTER } from "./detect";

const VERSION = "1";
const OVERLAYS: Overlay[] = ["dominators", "loops", "critical", "memory", "copies"];
const VIEWS: Panes[] = ["both", "before", "after"];

/** A page starts with that of the page before, except for its overlays. */
export interface Setting {
  ir: string;
  passes: string;
  flags: string[];
  functionName: string | undefined;
  /** `next` is where the last page's question ended. */
  step: number | "end" | "next";
  overlays: Overlay[];
  view: Panes;
  /** The program is run, for its profile. */
  runs: boolean;
}

export interface Page {
  title: string;
  setting: Setting;
  text: MarkedToken[];
  question?: { kind: string; about: string | undefined; afterwards: MarkedToken[] };
}

export interface Lesson {
  title: string;
  pages: Page[];
}

export class LessonError extends Error {
  constructor(line: number, cause: string) {
    super(`Line ${line} of the lesson: ${cause}.`);
  }
}

export function readLesson(file: string): Lesson {
  if (file.length > LESSON_BYTES)
    throw new LessonError(1, `it is longer than the limit of ${LESSON_BYTES >> 10} KiB`);
  const [head = "", version] = FRONT_MATTER.exec(file) ?? [];
  if (version !== VERSION)
    throw new LessonError(
      2,
      `its format version is '${version}', and this cfgscope reads version ${VERSION}`,
    );
  const lesson: Lesson = { title: "A lesson", pages: [] };
  const start: Setting = {
    ir: "",
    passes: "",
    flags: [],
    functionName: undefined,
    step: 0,
    overlays: [],
    view: "after",
    runs: false,
  };
  const preface: Page = { title: "", setting: start, text: [] };
  let [page, line] = [preface, lines(head) + 1];
  for (const token of tokensOf(file.slice(head.length), line)) {
    if (token.type === "heading" && token.depth === 1) {
      lesson.title = token.text;
    } else if (token.type === "heading" && token.depth === 2) {
      const isFirst = page === preface;
      page = {
        title: token.text,
        setting: { ...page.setting, overlays: isFirst ? start.overlays : [] },
        text: isFirst ? page.text : [],
      };
      lesson.pages.push(page);
    } else if (token.type === "code" && token.lang === "llvm") {
      Object.assign(page.setting, { ir: `${token.text}\n`, step: 0, functionName: undefined });
    } else if (token.type === "code" && token.lang === "show") {
      token.text.split("\n").forEach((text, index) => set(page.setting, text, line + 1 + index));
    } else if (token.type === "code" && token.lang === "ask") {
      if (page.question || page === preface)
        throw new LessonError(line, "a question needs a page of its own, which starts with '##'");
      const [kind = "", about] = token.text.trim().split(/\s+/);
      page.question = { kind, about, afterwards: [] };
    } else {
      (page.question?.afterwards ?? page.text).push(token);
    }
    line += lines(token.raw);
  }
  if (!lesson.pages[0]) throw new LessonError(line, "there is no page; each starts with '##' and a title");
  if (!lesson.pages[0].setting.ir)
    throw new LessonError(lines(head) + 1, "the first page has no IR; put it in a fence marked llvm");
  return lesson;
}

function tokensOf(markdown: string, line: number): MarkedToken[] {
  try {
    return new Lexer().lex(markdown) as MarkedToken[];
  } catch {
    throw new LessonError(line, "its Markdown is nested too deeply");
  }
}

function lines(text: string): number {
  return text.split("\n").length - 1;
}

function set(setting: Setting, text: string, line: number): void {
  const [, key, value = ""] = /^\s*([^:]*?)\s*:(.*)$/.exec(text)?.map((part) => part.trim()) ?? [];
  const oneOf = <T extends string>(known: readonly T[], word: string): T => {
    const found = known.find((option) => option === word);
    if (found === undefined)
      throw new LessonError(
        line,
        `'${key}' takes ${known.join(", ")}${key === "step" ? " or a number" : ""}, not '${word}'`,
      );
    return found;
  };
  const words = value.match(/[^\s,]+/g) ?? [];
  if (key === "passes") setting.passes = value;
  else if (key === "flags") setting.flags = value.match(/\S+/g) ?? [];
  else if (key === "function") setting.functionName = value;
  else if (key === "step")
    setting.step = /^\d{1,9}$/.test(value) ? Number(value) : oneOf(["end", "next"] as const, value);
  else if (key === "overlays") setting.overlays = words.map((word) => oneOf(OVERLAYS, word));
  else if (key === "view") setting.view = oneOf(VIEWS, value);
  else if (key === "run") setting.runs = oneOf(["yes", "no"], value) === "yes";
  else if (text.trim())
    throw new LessonError(
      line,
      `expected passes, flags, function, step, overlays, view or run, and a colon; found '${text.trim()}'`,
    );
}
