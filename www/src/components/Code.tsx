// IR and sentences about it. Text from the user only ever becomes text nodes.

import type { JSX } from "preact";
import type { Mark, Topic } from "#core";
import { splitAtNames, tokens } from "../syntax";
import { withTerms } from "./terms";

const LONG_NAME = 36;
const SIGNS: Record<Mark, string> = { added: "+", removed: "−", changed: "~", subject: "›", faulty: "!" };

/** Says what colour says, for those who cannot rely on colour. */
export function Sign({ mark }: { mark: Mark | undefined }): JSX.Element | null {
  return mark ? <i class="sign">{SIGNS[mark]}</i> : null;
}

/** `lit` is a name to light up. */
export function Code({ text, lit }: { text: string; lit?: string }): JSX.Element {
  return (
    <code class="ir">
      {tokens(text).map(({ text, kind }) =>
        kind ? <span class={`ir-${kind} ${text === lit ? "lit" : ""}`}>{text}</span> : text,
      )}
    </code>
  );
}

interface LineProps {
  text: string;
  mark: Mark | undefined;
  /** The instruction that a click on it selects, and whether that is selected. */
  item?: number;
  isPicked?: boolean;
}

export function CodeLine({ text, mark, item, isPicked, lit }: LineProps & { lit?: string }): JSX.Element {
  return (
    <div class={`line ${mark ?? ""}${isPicked ? " picked" : ""}`} data-item={item}>
      <Sign mark={mark} />
      <Code text={text} lit={lit} />
    </div>
  );
}

/** What an overlay writes between instructions. */
export function NoteLine({ text, mark, item, isPicked, topic }: LineProps & { topic: Topic }): JSX.Element {
  return (
    <div class={`line note topic-${topic} ${mark ?? ""}${isPicked ? " picked" : ""}`} data-item={item}>
      <Sign mark={mark} />
      {text}
    </div>
  );
}

/** A long name, such as a mangled one, shows its two ends. Its text is all there to search or copy. */
function Name({ text }: { text: string }): JSX.Element {
  if (text.length <= LONG_NAME) return <code class="name">{text}</code>;
  const tail = text.length - LONG_NAME / 2;
  return (
    <code class="name" title={text}>
      <span>{text.slice(0, tail)}</span>
      {text.slice(tail)}
    </code>
  );
}

/** A sentence, with the names in it set as code. Within a button, terms cannot explain themselves. */
export function Prose({ text, explains }: { text: string; explains?: boolean }): JSX.Element {
  const seen = new Set<string>();
  return (
    <>
      {splitAtNames(text).map((part, index) =>
        index % 2 ? <Name text={part} /> : explains ? withTerms(part, seen) : part,
      )}
    </>
  );
}
