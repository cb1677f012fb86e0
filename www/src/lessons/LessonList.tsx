import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { openFiles } from "../files";
import type { Store } from "../state/store";
import { openLessonFrom } from "./opening";
import { LESSONS } from "./shipped";

export function LessonList({ store }: { store: Store }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const closeAfter = (opening: Promise<void>): void => void opening.then(() => store.workbench.closeDialog());
  return (
    <>
      <p class="note">Each takes a few minutes. You predict, and the compiler answers.</p>
      <ol class="lesson-list">
        {LESSONS.map(({ title }, index) => (
          <li>
            <button onClick={() => closeAfter(openLessonFrom(store, String(index + 1)))}>
              <small>{index + 1}</small> {title}
            </button>
          </li>
        ))}
      </ol>
      <p>
        <button onClick={() => picker.current?.click()}>Open a lesson file</button>
      </p>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => closeAfter(openFiles(store, [...(currentTarget.files ?? [])]))}
      />
    </>
  );
}
