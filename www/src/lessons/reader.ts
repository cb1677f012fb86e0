// All that lessons need, as one part of the page to fetch.

export { LessonError, readLesson } from "./format";
export { LessonList } from "./LessonList";
export { LessonPanel } from "./LessonPanel";
export { contentAt, positionAt } from "./pages";
export { mistakesOf } from "./rehearsal";
export { LESSONS } from "./shipped";
