// One camera for all panes. d3-zoom reads the gestures.

import { computed, signal, type ReadonlySignal } from "@preact/signals";
import { select } from "d3-selection";
import { zoom, zoomIdentity, type D3ZoomEvent, type ZoomTransform } from "d3-zoom";
import type { Rect } from "#core";
import { contains, grown, type Size } from "./geometry";

/** How much of a block is drawn. */
export type Detail = "code" | "names" | "shapes";

/** What is drawn: at first the view alone, and once it moves a margin too, so that most pans redraw nothing. */
export interface Window {
  area: Rect;
  detail: Detail;
  /** The smallest length worth drawing, in the picture's units. */
  pixel: number;
}

/** The middle of the view, and its scale. */
export interface Viewpoint {
  x: number;
  y: number;
  scale: number;
}

/** With a block, `x` and `y` count from its corner, so that another layout shows the same blocks. */
export type Pin<Block = number> = Viewpoint & { block?: Block };

const CODE_SCALE = 0.4;
export const NAME_SCALE = 0.13;
/** Code is 12 units high, which these make 11 pixels, and 16 on a wall of the size below. */
const READING_SCALE = 0.92;
const WALL_SCALE = 1.34;
const SMALL_WALL: Size = { width: 1280, height: 720 };
/** In pixels. A narrower screen is held in the hand. */
const NARROWEST_WALL = 900;
const ENLARGED = 1.35;
/** In pixels on the screen. */
const RIM = 16;
const SMALL_MOVE = 120;
const SCALES: [number, number] = [0.0001, 4];

export class Camera {
  readonly transform = signal(zoomIdentity);
  /** Of one pane. */
  readonly size = signal<Size>({ width: 0, height: 0 });
  /** Whether the user has chosen the scale. */
  isZoomedByHand = false;
  /** Whether the user has chosen where it stands. */
  isPlacedByHand = false;
  /** A saved viewpoint. The panes may yet change size, so it holds until the user acts. */
  pinned: Pin | undefined;
  private readonly moves = signal(0);
  readonly movesByHand: ReadonlySignal<number> = this.moves;
  /** The smallest scale at which code can be read. */
  readingScale = READING_SCALE;
  /** Within another page, the wheel and one finger scroll that page. */
  takesScrolling = true;

  /** Whether it stayed about where it was for the present picture. */
  hasHeldStill = false;

  private readonly pictures = signal(0);
  private readonly panes = new Set<HTMLElement>();
  private last: { window: Window; picture: number } | undefined;
  private readonly behaviour = zoom<HTMLElement, unknown>()
    .scaleExtent(SCALES)
    .clickDistance(4)
    .filter((event: MouseEvent | TouchEvent) => this.isGesture(event))
    .wheelDelta((event: WheelEvent) => -Math.max(-30, Math.min(30, event.deltaY)) / 100)
    .on("zoom", (event: D3ZoomEvent<HTMLElement, unknown>) => {
      this.isZoomedByHand ||= event.transform.k !== this.transform.value.k;
      this.takeOver();
      this.moveTo(event.transform);
    });

  readonly window = computed(() => {
    const { k } = this.transform.value;
    const detail: Detail = k >= CODE_SCALE ? "code" : k >= NAME_SCALE ? "names" : "shapes";
    const [view, picture] = [this.view(), this.pictures.value];
    const last = this.last?.picture === picture ? this.last.window : undefined;
    if (last?.detail === detail && contains(last.area, view) && last.area.width < 3 * view.width) return last;
    // Lines are cut at the area's rim, which must be out of sight.
    const area = last ? grown(view, view.width / 3, view.height / 3) : grown(view, RIM / k, RIM / k);
    this.last = { window: { area, detail, pixel: 1.5 / k }, picture };
    return this.last.window;
  });

  /** A small picture is enlarged up to this. */
  get largestScale(): number {
    return ENLARGED * this.readingScale;
  }

  suit(isWall: boolean): void {
    const growth = Math.max(1, Math.min(innerWidth / SMALL_WALL.width, innerHeight / SMALL_WALL.height));
    this.readingScale = isWall && innerWidth >= NARROWEST_WALL ? WALL_SCALE * growth : READING_SCALE;
  }

  /** `previous` is where it stood for the last picture. */
  startPicture(previous: Viewpoint): void {
    const { x, y, scale } = this.viewpoint();
    this.hasHeldStill = Math.hypot(x - previous.x, y - previous.y) * scale < SMALL_MOVE;
    this.pictures.value += 1;
  }

  /** One to try a move with. */
  twin(): Camera {
    const twin = Object.assign(new Camera(), {
      isZoomedByHand: this.isZoomedByHand,
      readingScale: this.readingScale,
    });
    [twin.transform.value, twin.size.value] = [this.transform.peek(), this.size.peek()];
    return twin;
  }

  /** Returns how to let go of the pane. */
  attach(pane: HTMLElement): () => void {
    const pan = (event: WheelEvent): void => {
      if (event.ctrlKey || event.metaKey || !this.takesScrolling) return;
      event.preventDefault();
      const [x, y] = event.shiftKey && !event.deltaX ? [event.deltaY, 0] : [event.deltaX, event.deltaY];
      this.panByHand(-x, -y);
    };
    const resizes = new ResizeObserver(() => this.measure());
    this.panes.add(pane);
    select(pane).call(this.behaviour).on("dblclick.zoom", null).property("__zoom", this.transform.peek());
    pane.addEventListener("wheel", pan, { passive: false });
    resizes.observe(pane);
    return () => {
      resizes.disconnect();
      this.panes.delete(pane);
    };
  }

  /** Keeps the middle of the view where it is when the panes change size. */
  measure(): void {
    const [pane] = this.panes;
    const old = this.size.peek();
    if (!pane || (pane.clientWidth === old.width && pane.clientHeight === old.height)) return;
    this.size.value = { width: pane.clientWidth, height: pane.clientHeight };
    this.panBy((pane.clientWidth - old.width) / 2, (pane.clientHeight - old.height) / 2);
  }

  /** The part of the picture that a pane shows. */
  view(): Rect {
    const [{ x, y, k }, { width, height }] = [this.transform.value, this.size.value];
    return { x: -x / k, y: -y / k, width: width / k, height: height / k };
  }

  viewpoint(): Viewpoint {
    const { x, y, width, height } = this.view();
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2), scale: this.transform.value.k };
  }

  /** Puts a point of the picture in the middle. */
  lookAt(x: number, y: number, scale: number): void {
    const { width, height } = this.size.peek();
    const k = Math.max(SCALES[0], Math.min(SCALES[1], scale));
    this.moveTo(
      zoomIdentity.translate(Math.round(width / 2 - x * k), Math.round(height / 2 - y * k)).scale(k),
    );
  }

  panBy(x: number, y: number): void {
    const transform = this.transform.peek();
    this.moveTo(transform.translate(x / transform.k, y / transform.k));
  }

  panByHand(x: number, y: number): void {
    this.takeOver();
    this.panBy(x, y);
  }

  /** The next move is the user's. */
  takeOver(): void {
    [this.isPlacedByHand, this.pinned] = [true, undefined];
    this.moves.value = this.moves.peek() + 1;
  }

  pin(viewpoint: Pin | undefined): void {
    this.pinned = viewpoint;
  }

  zoomBy(factor: number): void {
    this.takeOver();
    const { x, y, width, height } = this.view();
    this.isZoomedByHand = true;
    this.lookAt(x + width / 2, y + height / 2, this.transform.peek().k * factor);
  }

  private isGesture(event: MouseEvent | TouchEvent): boolean {
    if ("touches" in event) return this.takesScrolling || event.touches.length > 1;
    // A trackpad's pinch arrives as a wheel with Ctrl. A plain wheel pans.
    return event.type === "wheel" ? event.ctrlKey || event.metaKey : !event.button;
  }

  private moveTo(transform: ZoomTransform): void {
    // d3-zoom keeps a transform on each element, and starts the next gesture from it.
    for (const pane of this.panes) select(pane).property("__zoom", transform);
    this.transform.value = transform;
  }
}
