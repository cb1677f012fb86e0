import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Block, Evidence } from "#core";
import { CodeLine, NoteLine, Sign } from "../components/Code";
import { blockLook } from "./paths";

interface Props {
  block: Block;
  /** Without its code, a block shows its name large. */
  hasCode: boolean;
  emphasis: "selected" | "replayed" | "";
  onClick: (event: MouseEvent) => void;
}

const COUNTS: Record<Evidence, string> = {
  measured: "Its count, as it was measured",
  derived: "Its count, derived from measured ones",
  guessed: "Its count, guessed: a branch on the way here has no measured weights",
};

export function BlockBox({ block, hasCode, emphasis, onClick }: Props): JSX.Element {
  const { x, y, width, height, heat, mark, title, text, marks, notes, evidence } = block;
  const code = useMemo(() => {
    const [marked, topics] = [new Map(marks), new Map(notes)];
    const line = (text: string, index: number): JSX.Element => {
      const [topic, mark] = [topics.get(index), marked.get(index)];
      return topic ? (
        <NoteLine text={text} mark={mark} topic={topic} />
      ) : (
        <CodeLine text={text} mark={mark} />
      );
    };
    return hasCode && text.split("\n").map(line);
  }, [hasCode, text, marks.join()]);
  const nameSize = Math.min(56, height * 0.7, (width - 16) / (0.6 * (title.length + (mark ? 1 : 0))));
  const place = { left: `${x}px`, top: `${y}px` };
  return (
    <>
      <div
        class={`block ${blockLook(block)} ${block.reachable ? "" : "unreachable"} ${emphasis}`}
        data-block={block.name}
        style={{ ...place, width: `${width}px`, height: `${height}px`, "--heat": heat }}
        onClick={onClick}
      >
        <header style={hasCode ? undefined : { fontSize: `${nameSize}px` }}>
          <Sign mark={mark} />
          <b>{title}</b>
          {hasCode && (
            <span title={evidence ? COUNTS[evidence] : "How often it runs for each call"}>
              {block.caption}
            </span>
          )}
        </header>
        {code}
      </div>
      {hasCode && block.fresh && (
        <span class="fresh-tag" style={place} title="In FreshBBs: CodeGenPrepare will visit it again">
          fresh
        </span>
      )}
    </>
  );
}
