// Where code comes from. Inlined code belongs to the user's outermost frame, and the whole chain is a click away.

import type { JSX } from "preact";
import type { SourceFrame } from "#core";
import { counted } from "../controls";

/** `frames` start with the innermost. */
export function Trace({ frames }: { frames: SourceFrame[] }): JSX.Element | null {
  const own = frames.filter(({ isOwn }) => isOwn);
  const [home, innermost] = [own.at(-1) ?? frames.at(-1), own.length > 1 ? own[0] : undefined];
  if (!home) return null;
  if (frames.length === 1) return <p class="note">From {home.place}</p>;
  return (
    <details class="note trace">
      <summary>
        From {home.place}
        {innermost && `, by way of ${innermost.function} at ${innermost.place}`} ·{" "}
        {counted(frames.length - 1, "inlined call")}
      </summary>
      <ol>
        {frames.toReversed().map(({ place, function: name, isOwn }) => (
          <li class={isOwn ? "own" : ""}>
            <code title={name}>{name}</code> {place}
          </li>
        ))}
      </ol>
    </details>
  );
}
