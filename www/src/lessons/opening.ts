// Opening a lesson. The code that reads one is fetched then.

import { lessonNumber, newIdentity, type OpenLesson } from "../state/content";
import type { Store } from "../state/store";
import type { Kept } from "../storage/library";
import { readText } from "../text";
import { isLesson } from "./detect";

type Given = Pick<OpenLesson, "text" | "origin"> & { page?: number };

export async function openLesson(
  store: Store,
  { text, origin, page = 0 }: Given,
  isOwn: boolean,
): Promise<void> {
  const { opener, workbench } = store;
  const isNewest = opener.begin();
  const { LessonError, readLesson, contentAt, positionAt, mistakesOf } = await workbench.load(
    () => import("./reader"),
  );
  if (!isNewest()) return;
  try {
    const lesson = readLesson(text);
    const open = { text, origin, page: Math.min(page, lesson.pages.length - 1), texts: {}, edits: {} };
    const identity = newIdentity(isOwn);
    opener.open(identity, contentAt(lesson, open), positionAt(lesson, open.page, 0));
    if (lessonNumber(open) !== undefined) return;
    void mistakesOf(lesson, store.engine).then((mistakes) => {
      if (mistakes.length > 0 && store.document.lesson.peek()?.text === text)
        workbench.complain(mistakes.join("\n"));
    });
  } catch (error) {
    if (!(error instanceof LessonError)) throw error;
    workbench.complain(error.message);
  }
}

/** `origin` is the number of one of ours, or the address of a file. `visit` is where this tab was in it. */
export async function openLessonFrom(store: Store, origin: string, visit?: Kept): Promise<void> {
  const [isNewest, number] = [store.opener.begin(), lessonNumber({ origin })];
  await store.workbench.attempt(`There is no lesson '${origin}'`, async () => {
    const text = await (number === undefined ? fetched(origin) : shipped(store, number));
    if (!isNewest()) return;
    if (visit?.content.lesson?.text === text)
      store.opener.restore({ id: visit.id, isOwn: visit.isOwn }, visit);
    else await openLesson(store, { text, origin, page: visit?.content.lesson?.page }, false);
  });
}

async function shipped({ workbench }: Store, number: number): Promise<string> {
  const { LESSONS } = await workbench.load(() => import("./reader"));
  const text = LESSONS[number - 1]?.text;
  if (!text) throw new Error(`ours are numbered from 1 to ${LESSONS.length}`);
  return text;
}

async function fetched(address: string): Promise<string> {
  const url = new URL(address, location.href);
  if (url.origin !== location.origin) throw new Error("a lesson's file must be on this site");
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`that address gives status ${response.status}`);
  const text = await readText(await response.blob());
  if (!isLesson(text)) throw new Error("that file has no 'cfgscope-lesson:' in its front matter");
  return text;
}
