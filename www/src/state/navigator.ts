// Selecting, and moving from block to block. Each move waits for the picture that the one before it asked for.

import { batch } from "@preact/signals";
import type { Inspection } from "#core";
import { middleBlock } from "../graph/framing";
import type { Arrow } from "../graph/parts";
import type { Picture } from "../graph/picture";
import type { LinePlace } from "./lines";
import { blockSelection, selectedBlock, selectedEdges, type EdgeId, type Selection } from "./selection";
import type { Store } from "./store";

export class Navigator {
  private moves: Promise<void> = Promise.resolve();
  private onPick: ((selection: Selection) => void) | undefined;

  constructor(private readonly store: Store) {}

  /** Whether a click answers a lesson's question. */
  get isAnswering(): boolean {
    return this.onPick !== undefined;
  }

  /** While a lesson waits for a click, it gets the selection. */
  divertPicks(onPick: ((selection: Selection) => void) | undefined): void {
    this.onPick = onPick;
  }

  select(selection: Selection | undefined): void {
    const { view, viewer, workbench, document } = this.store;
    if (selection && this.onPick) {
      this.onPick(selection);
      return;
    }
    batch(() => {
      view.select(selection);
      this.store.lines.deselect();
      if (selection) workbench.chooseTab("step");
      // A lesson hides the details until they are wanted.
      if (selection && document.lesson.value) workbench.panels.setOpen("details", true);
      if (!selection || "block" in selection) viewer.list(selection?.block);
    });
  }

  /** `place` is the block in which the name was found. It stays as it is drawn. */
  lookUp(name: string, place: Selection): void {
    const { view, workbench } = this.store;
    batch(() => {
      view.select(place, name);
      workbench.chooseTab("step");
      workbench.panels.setOpen("details", true);
    });
  }

  /** Brings a block of any function into view, or one of its edges, with its counts. */
  seek(name: string, block: number | undefined, edge?: number): void {
    if (name !== this.store.view.functionName.value) this.store.choices.chooseFunction(name);
    if (block === undefined) return;
    if (edge === undefined) this.reveal(block);
    else this.revealEdge(block, edge);
  }

  /** The same for a row of a table of the whole module, which knows its block by name. A `line` is selected in its place. */
  showPlace(
    { function: name, step, block }: { function: string; step: number; block: string },
    line?: LinePlace,
  ): void {
    const { view, choices, engine, lines } = this.store;
    if (name === view.functionName.value) view.goTo(step);
    else choices.chooseFunction(name, step, true);
    this.move(async () => {
      const id = await engine.ask((api) => api.blockNamed(view.step(), block));
      if (id === undefined) return;
      if (!line) return this.arrive(blockSelection(id));
      lines.select(line);
      this.bringIntoView(id);
    });
  }

  /** Selects a block and brings it into view, out of any fold. `name` is a value in it to tell about. */
  reveal(block: number, name?: string): void {
    this.move(() => this.arrive(blockSelection(block), name));
  }

  /** The same, and shows what there is to say about it. */
  visit(block: number, name?: string): void {
    this.store.workbench.chooseTab("step");
    this.reveal(block, name);
  }

  /** The best match of a search in another function. */
  async visitIn(functionName: string, query: string): Promise<void> {
    const { choices, engine, view } = this.store;
    choices.chooseFunction(functionName);
    await engine.settled();
    const [hit] = (await engine.ask((api) => api.search(view.step(), query)))?.list ?? [];
    if (hit) this.visit(hit.block);
  }

  /** Without selecting it. Folds stay as they are. */
  bringIntoView(block: number): void {
    this.move(async () => {
      const scene = this.store.engine.shown.value?.frame.scene;
      if (scene?.neighbourhood && !scene.block(block)) await this.uncover(block);
      this.store.view.seek({ blocks: [block] });
    });
  }

  revealEdge(from: number, index: number): void {
    this.move(async () => {
      const to = (await this.inspect(from))?.exits[index]?.to.id;
      await this.arrive(to === undefined ? blockSelection(from) : { edge: { from, index, to } });
    });
  }

  toHottest(): void {
    this.move(async () => {
      const block = await this.store.engine.ask((api) => api.hottest(this.store.view.step()));
      if (block !== undefined) await this.goOn(block);
    });
  }

  /** To the end of the edge that is out of sight, or else to its destination. */
  travel({ from, to }: EdgeId): void {
    this.move(() => {
      const inView = this.picture()?.blocks.near(this.store.view.camera.view()) ?? [];
      const isInView = (wanted: number): boolean => inView.some(({ id }) => id === wanted);
      return this.goOn(isInView(to) && !isInView(from) ? from : to);
    });
  }

  /** Along the selected edge, or else the selected box's busiest one. A fold with a name is one stop on the way. */
  follow(end: "from" | "to"): void {
    this.move(async () => {
      const selection = this.store.view.selection.value;
      if (selection && "edge" in selection) return this.goOn(selection.edge[end]);
      const [picture, box] = await this.selectedBox();
      if (!picture) return;
      if (box === undefined) return this.goOn(middleBlock(this.store.view.camera, picture));
      const traffic = (edge: Arrow): number => picture.blocks.at(edge.from).frequency * edge.probability || 0;
      const edges = picture.edgesOf(box, end === "to" ? "from" : "to").filter(({ from, to }) => from !== to);
      const [busiest] = edges.toSorted((a, b) => traffic(b) - traffic(a));
      if (!busiest) return;
      const next = picture.blocks.at(busiest[end]);
      if (next.isFoldWithName) this.selectFold(next.id);
      else await this.goOn(busiest.edge[end]);
    });
  }

  /** Selects the next edge that leaves the selected box. */
  nextEdge(): void {
    this.move(async () => {
      const [picture, box] = await this.selectedBox();
      const selection = this.store.view.selection.value;
      if (!picture) return;
      const [edges, [current]] = [picture.edgesOf(box, "from"), selectedEdges(picture, selection)];
      const next = edges[(edges.findIndex(({ index }) => index === current) + 1) % edges.length];
      if (next) this.select({ edge: next.edge, side: selection?.side });
    });
  }

  foldLoop(header: number): void {
    batch(() => {
      this.store.viewer.fold({ loops: [...this.store.viewer.lens.folds.loops, header] });
      this.selectFold(header);
    });
  }

  /** The innermost one around the selection that is still open. If there is none, it unfolds. */
  foldSelectedLoop(): void {
    this.move(async () => {
      const [{ viewer }, block] = [this.store, selectedBlock(this.store.view.selection.value)];
      const around = block === undefined ? [] : await this.loopsAround(block);
      const folded = viewer.lens.folds.loops;
      const open = around.find((header) => !folded.includes(header));
      if (open === undefined) viewer.unfoldLoops(around.length > 0 ? around : folded);
      else this.foldLoop(open);
    });
  }

  private move(action: () => Promise<void>): void {
    // A move that fails is reported, and holds up no later one.
    this.moves = this.moves
      .then(() => this.store.engine.settled())
      .then(action)
      .catch(reportError);
  }

  private async goOn(block: number | undefined): Promise<void> {
    if (block === undefined) return;
    this.store.workbench.chooseTab("step");
    await this.arrive({ ...blockSelection(block), side: this.store.view.selection.value?.side });
  }

  private async arrive(selection: Selection, name?: string): Promise<void> {
    const [{ store }, block] = [this, "edge" in selection ? selection.edge.from : selection.block];
    store.view.select(selection, name);
    const drawn = store.engine.shown.value?.frame.scene.block(block);
    if (!drawn || drawn.fold) await this.uncover(block);
    // The user has gone on in the meantime.
    if (store.view.selection.value !== selection) return;
    const shown = store.engine.shown.value?.frame.scene.block(block);
    // An excerpt shows what the step is about, which all of the block would push out of view.
    const isExcerpt = shown?.isAbridged && shown.text !== "";
    batch(() => {
      store.viewer.list(isExcerpt ? undefined : block);
      store.view.seek({ blocks: [block] });
    });
  }

  private selectFold(id: number): void {
    batch(() => {
      this.store.view.select(blockSelection(id));
      this.store.viewer.list(undefined);
      this.store.view.seek({ blocks: [id] });
    });
  }

  private async uncover(block: number): Promise<void> {
    this.store.viewer.uncover(block, await this.loopsAround(block));
    await this.store.engine.settled();
  }

  /** The id of the box that is selected, or that the selected edge leaves. One that is out of sight is brought back. */
  private async selectedBox(): Promise<[Picture | undefined, number | undefined]> {
    const selection = this.store.view.selection.value;
    const find = (picture: Picture | undefined): number | undefined => {
      const [edge] = picture && selection && "edge" in selection ? selectedEdges(picture, selection) : [];
      const box =
        edge === undefined
          ? picture?.block(selectedBlock(selection))
          : picture?.blocks.at(picture.edges.at(edge).from);
      return box?.id;
    };
    const block = selectedBlock(selection);
    if (block !== undefined && find(this.picture()) === undefined) await this.uncover(block);
    return [this.picture(), find(this.picture())];
  }

  private async loopsAround(block: number): Promise<number[]> {
    return (await this.inspect(block))?.loops.map(({ id }) => id) ?? [];
  }

  /** As it is after the step or, if the step removes it, before. */
  private inspect(block: number): Promise<Inspection | undefined> {
    const [step, spot] = [this.store.view.step(), { block, edge: undefined }];
    return this.store.engine.ask(
      async (api) => (await api.inspect(step, spot)) ?? api.inspect(Math.max(0, step - 1), spot),
    );
  }

  /** The one in which the selection was made. */
  private picture(): Picture | undefined {
    const [scene, selection] = [this.store.engine.shown.value?.frame.scene, this.store.view.selection.value];
    const block = selectedBlock(selection);
    const isGone = block !== undefined && !scene?.after.block(block) && scene?.before?.block(block);
    const isBefore = this.store.view.panes.value === "before" || selection?.side === "before" || isGone;
    return (isBefore ? scene?.before : undefined) ?? scene?.after;
  }
}
