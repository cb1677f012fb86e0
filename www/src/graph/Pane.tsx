// One picture under the camera: lines in SVG, text in HTML, and only what is near the view.

import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Arrow, Picture } from "#core";
import { BlockBox } from "./BlockBox";
import type { Camera, Window } from "./camera";
import { overlaps } from "./geometry";
import { blockBatches, edgeBatches } from "./paths";

interface Props {
  caption: string;
  picture: Picture;
  camera: Camera;
  selected: Signal<number | undefined>;
}

export function Pane({ caption, picture, camera, selected }: Props): JSX.Element {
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

  const window = camera.window.value;
  const { area, detail } = window;
  const blocks = picture.blocks.filter((block) => overlaps(area, block));
  return (
    <section class="pane" aria-label={caption}>
      <h2>{caption}</h2>
      <div class={`surface ${detail}`} ref={surface}>
        <svg aria-hidden="true">
          <g ref={lines}>
            <Outlines picture={picture} window={window} />
            {edgeBatches(picture.edges, area, detail !== "shapes").map(({ heat, mark, lines, heads }) => (
              <g key={`${mark} ${heat}`} class={`edges ${mark ?? ""}`} style={{ "--heat": heat }}>
                <path d={lines} />
                <path class="heads" d={heads} />
              </g>
            ))}
            {blockBatches(detail === "shapes" ? blocks : []).map(({ heat, mark, lines }) => (
              <path
                key={`${mark} ${heat}`}
                class={`far ${mark ?? ""}`}
                style={{ "--heat": heat }}
                d={lines}
              />
            ))}
          </g>
        </svg>
        <div class="text" ref={text}>
          {detail !== "shapes" &&
            blocks.map((block) => (
              <BlockBox key={block.id} block={block} hasCode={detail === "code"} selected={selected} />
            ))}
          {detail === "code" &&
            picture.edges
              .filter(({ label }) => label && overlaps(area, label))
              .map((edge) => <EdgeLabel edge={edge} />)}
        </div>
      </div>
    </section>
  );
}

function Outlines({ picture, window }: { picture: Picture; window: Window }): JSX.Element {
  const visible = picture.loops.filter(({ bounds }) => overlaps(window.area, bounds));
  return (
    <g>
      {visible.map(({ bounds, irreducible, depth }) => (
        <g class={`outline ${irreducible ? "irreducible" : ""} ${depth > 4 ? "deep" : ""}`}>
          <rect {...bounds} rx={10} />
          {window.detail === "code" && (
            <text x={bounds.x + 9} y={bounds.y + 14}>
              {irreducible ? "irreducible" : "loop"}
            </text>
          )}
        </g>
      ))}
    </g>
  );
}

function EdgeLabel({ edge: { label, heat, mark } }: { edge: Arrow }): JSX.Element | null {
  if (!label) return null;
  const style = { left: `${label.x}px`, top: `${label.y}px`, width: `${label.width}px`, "--heat": heat };
  return (
    <span class={`edge-label ${mark ?? ""}`} style={style} title={label.why}>
      {label.text}
    </span>
  );
}
