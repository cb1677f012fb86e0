// Finding one's way in a large graph: folding parts away, and moving from block to block.

import { batch } from "@preact/signals";
import type { Folds } from "#core";
import type { Arrow } from "../graph/parts";
import type { Picture } from "../graph/picture";
import { blockSelection, edgeAt, selectedEdges, type EdgeId } from "./selection";
import type { Store } from "./store";

export const UNFOLDED: Folds = { loops: [], cold: false, near: undefined };

export class Navigator {
  constructor(private readonly store: Store) {}

  get folds(): Folds {
    return this.store.wish.value.lens.folds;
  }

  fold(change: Partial<Folds>): void {
    this.store.look({ folds: { ...this.folds, ...change } });
  }

  foldLoop(header: number): void {
    batch(() => {
      this.fold({ loops: [...this.folds.loops, header], near: undefined });
      this.store.select(undefined);
      this.store.sought.value = { block: header };
    });
  }

  /** The innermost one around the selection. */
  async foldSelectedLoop(): Promise<void> {
    const [block, step] = [this.selectedBlock(), this.store.step()];
    const inspection =
      block === undefined
        ? undefined
        : await this.store.engine.ask((api) => api.inspect(step, { block, edge: undefined }));
    if (inspection?.header) this.foldLoop(inspection.header.id);
    else this.fold({ loops: [] });
  }

  /** Opens the folded box with this id. */
  unfold(id: number): void {
    const { loops, near } = this.folds;
    batch(() => {
      this.fold(
        near
          ? { near: undefined }
          : loops.includes(id)
            ? { loops: loops.filter((other) => other !== id) }
            : { cold: false },
      );
      this.store.sought.value = { block: near?.[0] ?? id };
    });
  }

  /** Around the selection or, without one, around each step's change. */
  toggleNeighbourhood(): void {
    const block = this.selectedBlock();
    batch(() => {
      this.fold({ near: this.folds.near ? undefined : block === undefined ? [] : [block] });
      if (block !== undefined) this.store.sought.value = { block };
    });
  }

  /** Selects a block and brings it into view, out of any fold. */
  reveal(block: number): void {
    batch(() => {
      const isDrawn = this.picture()?.block(block)?.folded === false;
      if (this.folds.near) this.fold({ near: [block] });
      else if (!isDrawn && (this.folds.cold || this.folds.loops.length > 0)) this.fold(UNFOLDED);
      [this.store.selection.value, this.store.name.value] = [blockSelection(block), undefined];
      this.store.sought.value = { block };
    });
  }

  /** The same, and shows what there is to say about it. */
  visit(block: number): void {
    batch(() => {
      this.reveal(block);
      this.store.tab.value = "step";
    });
  }

  async toHottest(): Promise<void> {
    // A profile that is still being read decides what is hot.
    await this.store.engine.settled();
    const block = await this.store.engine.ask((api) => api.hottest(this.store.step()));
    if (block !== undefined) this.visit(block);
  }

  /** To the end of the edge that is out of sight, or else to its destination. */
  travel({ from, to }: EdgeId): void {
    const isInView = (wanted: number): boolean =>
      this.picture()
        ?.blocks.near(this.store.camera.view())
        .some(({ id }) => id === wanted) ?? false;
    this.visit(isInView(to) && !isInView(from) ? from : to);
  }

  /** Along the selected edge, or else the selected block's busiest one. */
  follow(end: "from" | "to"): void {
    const [picture, selection] = [this.picture(), this.store.selection.value];
    if (!picture) return;
    if (!selection) {
      this.visit(this.firstInView(picture));
      return;
    }
    if ("edge" in selection) {
      this.visit(selection.edge[end]);
      return;
    }
    const start = end === "to" ? "from" : "to";
    const traffic = (edge: Arrow): number => picture.blocks.at(edge.from).frequency * edge.probability;
    const edges = picture.edgesOf(selection.block, start).filter(({ from, to }) => from !== to);
    const [busiest] = edges.toSorted((a, b) => traffic(b) - traffic(a));
    const next = busiest && picture.blocks.at(busiest[end]);
    if (next && !next.folded) this.visit(next.id);
  }

  /** Selects the next edge that leaves the selected block. */
  nextEdge(): void {
    const [picture, block] = [this.picture(), this.selectedBlock()];
    if (!picture) return;
    const positions = picture.edgesOf(block, "from").map(({ index }) => index);
    const [current = -1] = selectedEdges(picture, this.store.selection.value);
    const edge = edgeAt(picture, positions[(positions.indexOf(current) + 1) % positions.length] ?? -1);
    if (edge) this.store.select({ edge });
  }

  selectedBlock(): number | undefined {
    const selection = this.store.selection.value;
    return selection && ("edge" in selection ? selection.edge.from : selection.block);
  }

  private firstInView({ blocks }: Picture): number {
    return (blocks.near(this.store.camera.view()).find(({ folded }) => !folded) ?? blocks.at(0)).id;
  }

  private picture(): Picture | undefined {
    return this.store.engine.shown.value?.frame.scene.after;
  }
}
