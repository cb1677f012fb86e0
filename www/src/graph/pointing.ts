// What clicks in a pane do.

import { blockSelection, gathered, type EdgeId, type Selection } from "../state/selection";
import type { Store } from "../state/store";
import type { Block, Point } from "./parts";
import { blockAt, edgesAt } from "./picking";
import type { Picture } from "./picture";

/** How near to an edge, or to a block from afar, the pointer must be. In pixels on the screen. */
const REACH = 8;

type Gesture = MouseEvent | KeyboardEvent;

/** The first click of a double click may move things, so the second goes by what the first one hit. */
let lastPicked: { edge: EdgeId } | { block: number } | undefined;

function isRepeated(event: Gesture): boolean {
  return event instanceof MouseEvent && event.detail > 1;
}

export class Pointing {
  constructor(
    private readonly store: Store,
    private readonly picture: Picture,
    private readonly side: Selection["side"],
  ) {}

  /** Nothing if there is no edge at `position`. */
  pickEdge(position: number | undefined, event: Gesture): void {
    if (isRepeated(event)) return;
    const edge = position === undefined ? undefined : this.picture.edges.at(position).edge;
    lastPicked = edge && { edge };
    const { store, side } = this;
    store.navigator.select(
      edge && { ...(event.shiftKey ? gathered(store.view.selection.peek(), edge) : { edge }), side },
    );
  }

  pickBlock(block: Block, event: Gesture): void {
    if (isRepeated(event)) return;
    const [{ store, picture, side }, { id }] = [this, block];
    const name = (event.target as Element).closest(".ir-value, .ir-global")?.textContent;
    const selection = store.view.selection.peek();
    const selected = selection && "block" in selection ? selection.block : undefined;
    const item = (event.target as Element).closest<HTMLElement>("[data-item]")?.dataset.item;
    const picked = {
      block: id,
      predecessors: [],
      side,
      instruction: item === undefined ? undefined : Number(item),
    };
    const isAgain =
      selection &&
      "block" in selection &&
      id === selected &&
      side === selection.side &&
      picked.instruction === selection.instruction;
    const joining = event.shiftKey
      ? picture.edgesOf(id, "from").find(({ edge }) => edge.to === selected)
      : undefined;
    lastPicked = block.fold ? undefined : { block: id };
    if (block.fold) store.viewer.open(block);
    else if (joining) this.pickEdge(joining.index, event);
    else if (name && !event.shiftKey && !store.navigator.isAnswering) store.navigator.lookUp(name, picked);
    else store.navigator.select(isAgain ? undefined : picked);
  }

  /** A click on no element. `lit` is the position of the selected edge. */
  pickAt(event: MouseEvent, lit: number | undefined): void {
    const block = this.blockUnder(event);
    // Where edges share a line, each click takes the next.
    const under = block ? [] : this.edgesUnder(event);
    if (block) this.pickBlock(block, event);
    else this.pickEdge(under[(under.indexOf(lit ?? -1) + 1) % under.length], event);
  }

  doubleClick(): void {
    const [{ store, side }, picked] = [this, lastPicked];
    if (!picked || store.navigator.isAnswering) return;
    if ("edge" in picked) {
      store.navigator.travel(picked.edge);
    } else {
      store.navigator.select({ ...blockSelection(picked.block), side });
      store.view.seek({ blocks: [picked.block], how: "zoom" });
    }
  }

  /** From afar, a block may be smaller than the pointer. */
  blockUnder(event: MouseEvent): Block | undefined {
    const isFar = this.store.view.camera.window.peek().detail === "shapes";
    return blockAt(this.picture, this.pointOf(event), isFar ? this.reach() : 0);
  }

  edgesUnder(event: MouseEvent): number[] {
    return edgesAt(this.picture, this.pointOf(event), this.reach());
  }

  private reach(): number {
    return REACH / this.store.view.camera.transform.peek().k;
  }

  private pointOf({ clientX, clientY, currentTarget }: MouseEvent): Point {
    const { left, top } = (currentTarget as Element).getBoundingClientRect();
    return this.store.view.camera.transform.peek().invert([clientX - left, clientY - top]);
  }
}
