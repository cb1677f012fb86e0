// One picture under the camera: lines in SVG, text in HTML, and only what is near the view.

import { useSignal, type ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Arrow, Picture, Whereabouts } from "#core";
import {
  blockSelection,
  edgeAt,
  gathered,
  positionOf,
  selectedEdges,
  type Selection,
} from "../state/selection";
import { BlockBox } from "./BlockBox";
import type { Camera } from "./camera";
import { overlaps } from "./geometry";
import { DominatorTree, Edges, FarBlocks, Halo, Outlines } from "./layers";
import { edgeLook } from "./paths";
import { edgesAt } from "./picking";

interface Props {
  caption: string;
  picture: Picture;
  camera: Camera;
  selection: ReadonlySignal<Selection | undefined>;
  onSelect: (selection: Selection | undefined) => void;
  replayed: Whereabouts | undefined;
}

/** How near to an edge a click must be, in pixels on the screen. */
const REACH = 8;

export function Pane({ caption, picture, camera, selection, onSelect, replayed }: Props): JSX.Element {
  const surface = useRef<HTMLDivElement>(null);
  const lines = useRef<SVGGElement>(null);
  const text = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (surface.current ? camera.attach(surface.current) : undefined), [camera]);
  // Moving the camera restyles two elements and renders nothing.
  useLayoutEffect(
    () =>
      camera.transform.subscribe(({ x, y, k }) => {
        for (const layer of [lines.current, text.current]) {
          layer?.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${k})`);
        }
      }),
    [camera],
  );

  const selected = selection.value;
  const selectedBlock = selected && "block" in selected ? selected.block : undefined;
  const lit = selectedEdges(picture, selected);
  const pickEdge = (position: number, { shiftKey }: MouseEvent): void => {
    const edge = edgeAt(picture, position);
    onSelect(edge && (shiftKey ? gathered(selected, edge) : { edge }));
  };
  const pickBlock = (id: number, event: MouseEvent): void => {
    const joins = ({ from, to }: Arrow): boolean =>
      picture.blocks[from]?.id === id && picture.blocks[to]?.id === selectedBlock;
    const position = event.shiftKey ? picture.edges.findIndex(joins) : -1;
    if (position >= 0) pickEdge(position, event);
    else onSelect(id === selectedBlock ? undefined : blockSelection(id));
  };
  const edgesUnder = (event: MouseEvent): number[] => {
    const transform = camera.transform.peek();
    const isOnCanvas = event.target === event.currentTarget;
    return isOnCanvas
      ? edgesAt(picture.edges, transform.invert([event.offsetX, event.offsetY]), REACH / transform.k)
      : [];
  };
  const onClick = (event: MouseEvent): void => {
    if (event.target !== event.currentTarget) return;
    // Where edges share a line, each click takes the next.
    const under = edgesUnder(event);
    pickEdge(under[(under.indexOf(lit[0] ?? -1) + 1) % under.length] ?? -1, event);
  };
  const isOverEdge = useSignal(false);

  const window = camera.window.value;
  const { area, detail } = window;
  const layer = { picture, window };
  const taken =
    replayed?.edge === undefined ? [] : [positionOf(picture, { from: replayed.block, index: replayed.edge })];
  return (
    <section class="pane" aria-label={caption}>
      <h2>{caption}</h2>
      <div
        class={`surface ${detail} ${isOverEdge.value ? "over-edge" : ""}`}
        ref={surface}
        onClick={onClick}
        onPointerMove={(event) =>
          (isOverEdge.value = detail !== "shapes" && !event.buttons && edgesUnder(event).length > 0)
        }
      >
        <svg aria-hidden="true">
          <g ref={lines}>
            <Outlines {...layer} />
            <Halo {...layer} kind="selected" positions={lit} />
            <Halo {...layer} kind="replayed" positions={taken} />
            <Edges {...layer} />
            <DominatorTree {...layer} />
            {detail === "shapes" && <FarBlocks {...layer} />}
          </g>
        </svg>
        <div class="text" ref={text}>
          {detail !== "shapes" &&
            picture.blocks
              .filter((block) => overlaps(area, block))
              .map((block) => (
                <BlockBox
                  key={block.id}
                  block={block}
                  hasCode={detail === "code"}
                  emphasis={
                    block.id === replayed?.block ? "replayed" : block.id === selectedBlock ? "selected" : ""
                  }
                  onClick={(event) => pickBlock(block.id, event)}
                />
              ))}
          {detail === "code" &&
            picture.edges.flatMap((edge, position) =>
              edge.label && overlaps(area, edge.label)
                ? [
                    <EdgeLabel
                      edge={edge}
                      isSelected={lit.includes(position)}
                      onClick={(event) => pickEdge(position, event)}
                    />,
                  ]
                : [],
            )}
        </div>
      </div>
    </section>
  );
}

interface LabelProps {
  edge: Arrow;
  isSelected: boolean;
  onClick: (event: MouseEvent) => void;
}

function EdgeLabel({ edge, isSelected, onClick }: LabelProps): JSX.Element | null {
  const { label, heat } = edge;
  if (!label) return null;
  const style = { left: `${label.x}px`, top: `${label.y}px`, width: `${label.width}px`, "--heat": heat };
  return (
    <span
      class={`edge-label ${edgeLook(edge)} ${isSelected ? "selected" : ""}`}
      style={style}
      title={label.why}
      onClick={onClick}
    >
      {label.text}
    </span>
  );
}
