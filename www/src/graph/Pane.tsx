// One picture under the camera: lines in SVG, text in HTML, and only what is near the view.

import { untracked, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Rect } from "#core";
import { blockSelection, edgeAt, gathered, positionOf, selectedEdges } from "../state/selection";
import type { Store } from "../state/store";
import { BlockBox } from "./BlockBox";
import { overlaps } from "./geometry";
import { DominatorTree, Edges, FarBlocks, Halo, Outlines } from "./layers";
import { onSameWire } from "./likeness";
import { Minimap } from "./Minimap";
import { COLUMN, type Arrow, type Block } from "./parts";
import { edgeLook } from "./paths";
import { edgesAt } from "./picking";
import { BLANK, type Picture } from "./picture";

interface Props {
  caption: string;
  /** Absent until the camera is placed. */
  picture: Picture | undefined;
  /** Ids of blocks to draw although they are out of view. */
  early: Set<number> | undefined;
  store: Store;
  /** It has the minimap, and takes the focus when keys select a block. */
  isMain: boolean;
}

/** How near to an edge a click must be, in pixels on the screen. */
const REACH = 8;

export function Pane({ caption, picture = BLANK, early, store, isMain }: Props): JSX.Element {
  const { camera, selection } = store;
  const [onSelect, replayed, veil] = [
    store.select.bind(store),
    store.runner.replayed.value,
    store.veil.value,
  ];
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
  const pickEdge = (position: number, { shiftKey }: MouseEvent | KeyboardEvent): void => {
    const edge = edgeAt(picture, position);
    if (edge && picture.block(edge.from)?.folded) return;
    onSelect(edge && (shiftKey ? gathered(selected, edge) : { edge }));
  };
  const pickBlock = ({ id, folded }: Block, event: MouseEvent | KeyboardEvent): void => {
    const name = (event.target as Element).closest(".ir-value, .ir-global")?.textContent;
    if (folded) {
      store.navigator.unfold(id);
      return;
    }
    if (name && !event.shiftKey && !store.onPick) {
      store.lookUp(name, id);
      return;
    }
    const joins = ({ to }: Arrow): boolean => picture.blocks.at(to).id === selectedBlock;
    const edge = event.shiftKey && picture.edgesOf(id, "from").find(joins);
    if (edge) pickEdge(edge.index, event);
    else onSelect(id === selectedBlock ? undefined : blockSelection(id));
  };
  const edgesUnder = (event: MouseEvent): number[] => {
    const transform = camera.transform.peek();
    const isOnCanvas = event.target === event.currentTarget;
    return isOnCanvas
      ? edgesAt(picture, transform.invert([event.offsetX, event.offsetY]), REACH / transform.k)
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
  const near = detail === "shapes" ? [] : blocksToDraw(picture, area, early);
  const edges = detail === "shapes" ? [] : picture.edges.near(area, onSameWire(area));
  const view = untracked(() => camera.view());
  const tabStop = near.find(({ id }) => id === selectedBlock) ?? near.find((block) => overlaps(view, block));
  const labels: JSX.Element[] = [];
  for (const edge of detail === "code" ? edges : []) {
    const bounds = edge.labelBounds;
    if (!bounds || !overlaps(area, bounds)) continue;
    labels.push(
      <EdgeLabel
        edge={edge}
        bounds={bounds}
        isSelected={lit.includes(edge.index)}
        isVeiled={veil === "probabilities"}
        onClick={(event) => pickEdge(edge.index, event)}
      />,
    );
  }
  // A screen reader follows the selection, as long as the user is in the graph.
  useLayoutEffect(() => {
    const isInGraph = text.current?.closest(".panes")?.matches(":focus-within");
    if (isMain && isInGraph)
      text.current?.querySelector<HTMLElement>(".block.selected")?.focus({ preventScroll: true });
  });
  const taken =
    replayed?.edge === undefined ? [] : [positionOf(picture, { from: replayed.block, index: replayed.edge })];
  return (
    <section class="pane" aria-label={caption}>
      <h2>{caption}</h2>
      <div
        class={`surface ${detail} ${veil === "nothing" ? "" : "veiled"} ${isOverEdge.value ? "over-edge" : ""}`}
        ref={surface}
        onClick={onClick}
        onDblClick={(event) => {
          const edge = edgeAt(picture, edgesUnder(event)[0] ?? -1);
          if (edge) store.navigator.travel(edge);
        }}
        onPointerMove={(event) =>
          (isOverEdge.value = detail !== "shapes" && !event.buttons && edgesUnder(event).length > 0)
        }
      >
        <svg aria-hidden="true">
          <g ref={lines}>
            <Outlines {...layer} />
            <Halo {...layer} kind="selected" positions={lit} />
            <Halo {...layer} kind="replayed" positions={taken} />
            <Edges {...layer} near={edges} />
            <DominatorTree {...layer} />
            {detail === "shapes" && <FarBlocks {...layer} />}
          </g>
        </svg>
        <div class="text" ref={text}>
          {near.map((block) => (
            <BlockBox
              key={block.id}
              block={block}
              hasCode={detail === "code"}
              emphasis={
                block.id === replayed?.block ? "replayed" : block.id === selectedBlock ? "selected" : ""
              }
              glides={camera.hasHeldStill}
              isTabStop={block === tabStop}
              isVeiled={veil !== "nothing"}
              lit={store.name.value}
              onPick={(event) => pickBlock(block, event)}
            />
          ))}
          {labels}
        </div>
      </div>
      {isMain && veil === "nothing" && <Minimap store={store} />}
    </section>
  );
}

function blocksToDraw({ blocks }: Picture, area: Rect, early: Set<number> | undefined): Block[] {
  const near = blocks.near(area);
  if (!early) return near;
  const ids = new Set([...early, ...near.map(({ id }) => id)]);
  return blocks.having(COLUMN.id, (id) => ids.has(id));
}

interface LabelProps {
  edge: Arrow;
  bounds: Rect;
  isSelected: boolean;
  isVeiled: boolean;
  onClick: (event: MouseEvent) => void;
}

function EdgeLabel({ edge, bounds, isSelected, isVeiled, onClick }: LabelProps): JSX.Element {
  const style = {
    left: `${bounds.x}px`,
    top: `${bounds.y}px`,
    width: `${bounds.width}px`,
    "--heat": edge.heat,
  };
  return (
    <span
      class={`edge-label ${edgeLook(edge)} ${isSelected ? "selected" : ""}`}
      style={style}
      title={isVeiled ? undefined : edge.why}
      onClick={onClick}
    >
      {isVeiled ? edge.label.replace(/[<>]?[\d.]+%.*/, "?") : edge.label}
    </span>
  );
}
