// How the open document is looked at: the step, the lens, the selection and the camera.

import { batch, computed, signal, untracked, type ReadonlySignal } from "@preact/signals";
import type { Lens, Panes, Veil } from "#core";
import { Camera, type Pin } from "../graph/camera";
import type { Sought } from "../graph/directing";
import { middleBlock } from "../graph/framing";
import type { Engine } from "./engine";
import { AT_THE_CHANGE, PLAIN } from "./lens";
import { dumpOf, functionName, stepCount } from "./outline";
import type { Selection } from "./selection";
import { stepOf, targetOf, withinOf, type Target } from "./target";
import { lensOf, translated, viewOf, type FoundView, type SavedView, type ViewOf } from "./workspace";

export interface Position {
  target: Target;
  lens: Lens;
  panes: Panes;
}

/** Its blocks and its step are found once the core has the function. */
export function positionOf(saved: SavedView, isShared = false): Position {
  return { target: { saved, isShared }, lens: lensOf(translated(saved)), panes: saved.panes };
}

export class View {
  private readonly state = {
    target: signal<Target>(0),
    lens: signal(PLAIN),
    panes: signal<Panes>("both"),
    selection: signal<Selection | undefined>(undefined),
    name: signal<string | undefined>(undefined),
    sought: signal<Sought | undefined>(undefined),
    veil: signal<Veil>("nothing"),
  };

  readonly camera = new Camera();
  readonly target: ReadonlySignal<Target> = this.state.target;
  readonly lens: ReadonlySignal<Lens> = this.state.lens;
  readonly panes: ReadonlySignal<Panes> = this.state.panes;
  readonly selection: ReadonlySignal<Selection | undefined> = this.state.selection;
  /** The value or global that the user has clicked, with its `%` or `@`. */
  readonly name: ReadonlySignal<string | undefined> = this.state.name;
  /** A request to bring blocks into view. */
  readonly sought: ReadonlySignal<Sought | undefined> = this.state.sought;
  /** What an open question hides. */
  readonly veil: ReadonlySignal<Veil> = this.state.veil;
  readonly functionName = computed(() => functionName(this.engine.shown.value?.outline));

  constructor(private readonly engine: Engine) {}

  /** The step or the decision on show or, while the core is catching up, the one that will be. */
  step(): number {
    return this.coming() ?? this.engine.shown.value?.frame.step ?? 0;
  }

  /** Likewise, the step of a dump that it is within, if it is a decision. */
  within(): number | undefined {
    return this.coming() === undefined ? this.engine.shown.value?.within?.step : withinOf(this.target.value);
  }

  /** `step`, unless that is a decision. */
  outerStep(): number {
    return this.within() ?? this.step();
  }

  private coming(): number | undefined {
    const step = stepOf(this.target.value);
    return this.engine.isBusy.value ? step : undefined;
  }

  /** Of the steps, or of the decisions if one is on show. */
  lastStep(): number {
    const shown = this.engine.shown.value;
    return shown ? stepCount(shown.outline) : 0;
  }

  /** To a step, and out of any decision. */
  goTo(step: number): void {
    const shown = this.engine.shown.value;
    const clamped = Math.max(0, Math.min(step, shown ? stepCount(dumpOf(shown) ?? shown.outline) : 0));
    if (clamped !== this.target.value || clamped !== shown?.frame.step) this.moveTo(clamped);
  }

  /** To another step or, if a decision is on show, to another decision. */
  goAlong(step: number): void {
    const within = this.within();
    if (within === undefined) this.goTo(step);
    else this.moveTo({ within, decision: step });
  }

  /** What was selected or unfolded belongs to the step that is left. */
  moveTo(target: Target): void {
    batch(() => {
      this.state.target.value = target;
      this.select(undefined);
      this.look({ part: undefined, place: AT_THE_CHANGE });
    });
  }

  look(change: Partial<Lens>): void {
    this.camera.pin(undefined);
    this.state.lens.value = { ...this.lens.peek(), ...change };
  }

  showPanes(panes: Panes): void {
    this.state.panes.value = panes;
  }

  /** `name` is a value in the selected block to tell about. */
  select(selection: Selection | undefined, name?: string): void {
    batch(() => {
      this.state.selection.value = selection;
      this.state.name.value = name;
    });
  }

  /** Without blocks, the request has been met. */
  seek(sought: Sought | undefined): void {
    this.state.sought.value = sought;
  }

  hide(veil: Veil): void {
    this.state.veil.value = veil;
  }

  position(): Position {
    return { target: this.target.peek(), lens: this.lens.peek(), panes: this.panes.peek() };
  }

  restore({ target, lens, panes }: Position): void {
    batch(() => {
      this.moveTo(target);
      this.look({ ...lens, part: undefined });
      this.showPanes(panes);
    });
  }

  /** Takes up a saved view. What the user has chosen since it was asked for stays. */
  arrive({ located, within, view }: FoundView): void {
    const { folds, place } = lensOf(view);
    batch(() => {
      this.state.target.value = targetOf(located?.step ?? 0, within);
      this.look({ folds, place });
      this.camera.pin(view.viewpoint);
    });
  }

  /** As it is on the screen. */
  current(): ViewOf<number> {
    return untracked(() => ({ ...viewOf(this.lens.value, this.panes.value), viewpoint: this.viewpoint() }));
  }

  private viewpoint(): Pin | undefined {
    const [{ camera }, scene] = [this, this.engine.shown.value?.frame.scene];
    if (camera.pinned || !scene || !camera.isPlacedByHand) return camera.pinned;
    const { x, y, scale } = camera.viewpoint();
    const block = scene.block(middleBlock(camera, scene.after));
    return block ? { block: block.id, x: x - block.x, y: y - block.y, scale } : { x, y, scale };
  }
}
