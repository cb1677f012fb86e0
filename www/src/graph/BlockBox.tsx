import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Block } from "#core";
import { CodeLine, Sign } from "../components/Code";

interface Props {
  block: Block;
  /** Without its code, a block shows its name large. */
  hasCode: boolean;
  selected: Signal<number | undefined>;
}

export function BlockBox({ block, hasCode, selected }: Props): JSX.Element {
  const { x, y, width, height, heat, mark, title, text, marks } = block;
  const code = useMemo(() => {
    const marked = new Map(marks);
    return (
      hasCode && text.split("\n").map((line, index) => <CodeLine text={line} mark={marked.get(index)} />)
    );
  }, [hasCode, text, marks.join()]);
  const isSelected = selected.value === block.id;
  const nameSize = Math.min(56, height * 0.7, (width - 16) / (0.6 * (title.length + (mark ? 1 : 0))));
  return (
    <div
      class={`block ${mark ?? ""} ${block.reachable ? "" : "unreachable"} ${isSelected ? "selected" : ""}`}
      data-block={block.name}
      style={{ left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px`, "--heat": heat }}
      onClick={() => (selected.value = isSelected ? undefined : block.id)}
    >
      <header style={hasCode ? undefined : { fontSize: `${nameSize}px` }}>
        <Sign mark={mark} />
        <b>{title}</b>
        {hasCode && (
          <span title={block.count === undefined ? "How often it runs for each call" : "Its count"}>
            {block.caption}
          </span>
        )}
      </header>
      {code}
    </div>
  );
}
