import { Info, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import type { Assumption } from "#core";
import { Prose } from "../Code";
import { counted } from "../controls";

/** What the core had to make up to read a fragment. */
export function Assumptions({ list, isOpen }: { list: Assumption[]; isOpen: boolean }): JSX.Element | null {
  const telling = list.filter(({ matters }) => matters).length;
  if (list.length === 0) return null;
  return (
    <details class={`assumptions ${telling > 0 ? "telling" : ""}`} open={isOpen && telling > 0}>
      <summary>
        {counted(list.length, "assumption")}
        {telling > 0 && `; ${telling} may change an answer`}
      </summary>
      <ul>
        {list.map(({ text, matters }) => (
          <li>
            {matters ? <TriangleAlert size={14} aria-label="May change an answer" /> : <Info size={14} />}
            <span>
              <Prose text={text} />
            </span>
          </li>
        ))}
      </ul>
    </details>
  );
}
