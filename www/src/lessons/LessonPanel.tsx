// A lesson's page, in place of the list of steps.

import { useSignal } from "@preact/signals";
import { ArrowLeft, ArrowRight, Check, Lightbulb, X } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Question } from "#core";
import { Prose } from "../components/Code";
import { IconButton } from "../components/controls";
import { openLesson } from "../files";
import type { Store, Tab } from "../state/store";
import { LessonError, readLesson } from "./format";
import { Markdown } from "./Markdown";
import { LESSONS } from "./shipped";
import { Tutor } from "./tutor";

/** More are offered as a list to choose from. */
const MOST_BUTTONS = 4;

interface Props {
  store: Store;
  text: string;
  /** Of one of ours. */
  number: number | undefined;
}

export function LessonPanel({ store, text, number }: Props): JSX.Element | null {
  const running = useSignal<Tutor | undefined>(undefined);
  useLayoutEffect(() => {
    try {
      const tutor = (running.value = new Tutor(store, readLesson(text)));
      const wasOpen = store.panels.details.peek().isOpen;
      store.panels.setOpen("details", false);
      return () => {
        tutor.close();
        store.panels.setOpen("details", wasOpen);
      };
    } catch (error) {
      if (!(error instanceof LessonError)) throw error;
      [store.complaint.value, store.lesson.value] = [error.message, undefined];
    }
  }, [text]);
  return running.value ? <Pages store={store} tutor={running.value} number={number} /> : null;
}

function Pages({ store, tutor, number }: Omit<Props, "text"> & { tutor: Tutor }): JSX.Element {
  const [{ title, pages }, position, page] = [tutor.lesson, tutor.position.value, tutor.page];
  const [question, judgement, body] = [
    tutor.question.value,
    tutor.judgement.value,
    useRef<HTMLDivElement>(null),
  ];
  useLayoutEffect(
    () => body.current?.scrollTo(0, judgement ? body.current.scrollHeight : 0),
    [position, judgement],
  );
  const isOpen = Boolean(page?.question) && typeof question !== "string" && !judgement?.isRight;
  const side = (tab: Tab, label: string): JSX.Element => {
    const isShown = store.panels.details.value.isOpen && store.tab.value === tab;
    return (
      <button
        aria-pressed={isShown}
        onClick={() => (isShown ? store.panels.setOpen("details", false) : store.showTab(tab))}
      >
        {label}
      </button>
    );
  };
  const onward = (): void => {
    if (position + 1 < pages.length) tutor.turnTo(position + 1);
    else if (number && number < LESSONS.length) void openLesson(store, String(number + 1));
    else store.lesson.value = undefined;
  };
  return (
    <section class="lesson" aria-label="Lesson">
      <header>
        <h2>
          {number && `${number}. `}
          {title}
        </h2>
        <IconButton icon={X} label="Leave the lesson" onClick={() => (store.lesson.value = undefined)} />
      </header>
      <div class="page" ref={body} tabIndex={0}>
        <h3>
          {page?.title}{" "}
          <small>
            {position + 1} of {pages.length}
          </small>
        </h3>
        <Markdown tokens={page?.text ?? []} />
        {typeof question === "string" && <p class="note">There is nothing to predict here: {question}.</p>}
        {typeof question === "object" && <Prediction key={position} tutor={tutor} question={question} />}
        {judgement?.isRight && <Markdown tokens={page?.question?.afterwards ?? []} />}
      </div>
      <footer>
        <IconButton
          icon={ArrowLeft}
          label="Previous page"
          disabled={position === 0}
          onClick={() => tutor.turnTo(position - 1)}
        />
        {side("source", "Edit IR")}
        {side("step", "Details")}
        <button class={isOpen ? "onward" : "onward primary"} onClick={onward}>
          {position + 1 < pages.length
            ? isOpen
              ? "Skip"
              : "Next"
            : number && number < LESSONS.length
              ? "Next lesson"
              : "Finish"}{" "}
          <ArrowRight size={15} />
        </button>
      </footer>
    </section>
  );
}

function Prediction({
  tutor,
  question: { prompt, options },
}: {
  tutor: Tutor;
  question: Question;
}): JSX.Element {
  const judgement = tutor.judgement.value;
  const submit = (event: Event & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    void tutor.answer(Number(new FormData(event.currentTarget).get("reply")));
  };
  const isList = options.length > MOST_BUTTONS || options.some(({ spot }) => spot);
  const Icon = judgement?.wasShown ? Lightbulb : judgement?.isRight ? Check : X;
  return (
    <form class="prediction" aria-label="Predict" onSubmit={submit}>
      <p>
        <b>Predict.</b> <Prose text={prompt} />
      </p>
      {!judgement?.isRight && (
        <div>
          {options.length === 0 && (
            <input type="number" name="reply" step="any" required aria-label="Your answer" />
          )}
          {isList && (
            <select name="reply" required aria-label="Your answer">
              <option value="">or choose here</option>
              {options.map(({ label }, index) => (
                <option value={index}>{label}</option>
              ))}
            </select>
          )}
          {options.length === 0 || isList ? (
            <button>Check</button>
          ) : (
            options.map(({ label }, index) => (
              <button type="button" onClick={() => void tutor.answer(index)}>
                {label}
              </button>
            ))
          )}
          <button type="button" class="link" onClick={() => void tutor.answer(undefined)}>
            Show me
          </button>
        </div>
      )}
      <div aria-live="polite">
        {judgement && (
          <p class={`verdict ${judgement.isRight ? "added" : "removed"}`}>
            <Icon size={16} />
            <span>
              {!judgement.wasShown && <b>{judgement.isRight ? "Right. " : "Not quite. "}</b>}
              <Prose text={judgement.text} explains />
            </span>
          </p>
        )}
      </div>
    </form>
  );
}
