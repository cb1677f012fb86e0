// A block's name and a ring around it, at a size that shows from any distance.

import type { JSX } from "preact";
import type { Camera } from "./camera";
import { overlaps } from "./geometry";
import type { Block } from "./parts";

interface Props {
  block: Block;
  camera: Camera;
  kind: "hovered" | "selected";
  /** Its caption would give a lesson's answer away. */
  isVeiled: boolean;
}

export function NameTag({ block, camera, kind, isVeiled }: Props): JSX.Element | null {
  const transform = camera.transform.value;
  if (!overlaps(camera.view(), block)) return null;
  const [x, y] = transform.apply([block.x + block.width / 2, block.y + block.height / 2]);
  const style = {
    left: `${x}px`,
    top: `${y}px`,
    width: `${block.width * transform.k}px`,
    height: `${block.height * transform.k}px`,
  };
  return (
    <div class={`name-tag ${kind} ${x > camera.size.value.width / 2 ? "to-left" : ""}`} style={style}>
      <span role={kind === "hovered" ? "tooltip" : undefined} aria-current={kind === "selected"}>
        <b>{block.title}</b> {!isVeiled && block.caption}
      </span>
    </div>
  );
}
