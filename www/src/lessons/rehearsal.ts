// Tries each page of a lesson in the core, so that its author learns of a mistake before the class does.

import type { Choice, CoreError, Query } from "#core";
import { contentOf } from "../state/content";
import type { Engine } from "../state/engine";
import { atLine, type Lesson, type Page } from "./format";
import { fixedStep, LESSON_RULES } from "./pages";

type Core = Pick<Engine, "askAside">;

/** Sentences, each with its line in the lesson's file. */
export async function mistakesOf(lesson: Lesson, core: Core): Promise<string[]> {
  const mistakes = new Set(lesson.mistakes);
  for (const page of lesson.pages) {
    const mistake = await firstMistake(page, core);
    if (mistake) mistakes.add(mistake);
  }
  return [...mistakes];
}

/** Each trial adds one thing, so that the first to fail tells which line is at fault. */
async function firstMistake({ setting, question }: Page, core: Core): Promise<string | undefined> {
  const { code: ir, language, lines, functionName, passes, flags, runs } = setting;
  // A program has no IR until its page is shown, which then tells of its mistakes.
  if (language) return undefined;
  const step = fixedStep(setting);
  const trials: [number, Partial<Choice>, Query?][] = [
    [lines.code, {}],
    [lines.function, { functionName }],
    [lines.passes, { functionName, passes }],
    [lines.flags, { functionName, passes, flags }],
  ];
  // Other questions depend on a run or on the page before, and are checked when they are asked.
  if (question && step !== undefined && !runs)
    trials.push([
      question.line,
      { functionName, passes, flags },
      { kind: question.kind, about: question.about, step },
    ]);
  for (const [line, choice, query] of trials) {
    const answer = await core.askAside((api) =>
      api.rehearse(ir, contentOf("", ir, { ...choice, ...LESSON_RULES }).choice, query),
    );
    if ("refusal" in answer) return located(answer.refusal, line, lines.code);
  }
  return undefined;
}

function located({ cause, location }: CoreError, line: number, irFence: number): string {
  return atLine(location ? irFence + location.line : line, cause);
}
