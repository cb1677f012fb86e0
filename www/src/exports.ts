// What is on show, as files.

import type { Answer } from "./core/service";
import { download } from "./files";
import type { Size } from "./graph/geometry";
import { sharedWorkspace } from "./sharing/address";
import { toJson } from "./sharing/format";
import { PLAIN } from "./state/lens";
import type { Store } from "./state/store";

/** Pixels for each of the picture's, and the most that browsers' canvases take. */
const PNG = { scale: 2, side: 16_000, area: 64_000_000 };
// In pixels.
const CODE_SIZE = 12;
const SMALLEST_TEXT = 8;

function valueOf<T>(store: Store, answer: Answer<T> | undefined): T | undefined {
  if (answer && "refusal" in answer)
    store.complaint.value = `It cannot be exported: ${answer.refusal.cause}.`;
  return answer && "value" in answer ? answer.value : undefined;
}

function save(store: Store, ending: string, content: BlobPart | undefined): void {
  const name = (store.functionName() ?? "cfgscope").replace(/[^\w.-]+/g, "_").slice(0, 80);
  if (content !== undefined) download(name + ending, content);
}

export async function irOnShow(store: Store): Promise<string | undefined> {
  return valueOf(store, await store.engine.ask((api) => api.ir(store.step())));
}

function picture(store: Store, format: "svg" | "dot"): Promise<string | undefined> {
  return store.engine.ask((api) =>
    api[format](store.step(), store.engine.shown.value?.lens ?? PLAIN, store.view.value),
  );
}

function pngScale({ width, height }: Size): number {
  return Math.min(PNG.scale, PNG.side / Math.max(width, height), Math.sqrt(PNG.area / (width * height)));
}

/** Present if a PNG of what is on show could not be read. */
export function pngWarning({ engine, view }: Store): string | undefined {
  const scene = engine.shown.value?.frame.scene;
  if (!scene) return undefined;
  const panes = scene.before && view.value === "both" ? 2 : 1;
  const size = CODE_SIZE * pngScale({ width: panes * scene.bounds.width, height: scene.bounds.height });
  if (size >= SMALLEST_TEXT) return undefined;
  return `This picture is too large for a PNG, in which its text is ${size.toFixed(1)} px high. Save it as SVG, or choose Shape, Hot path or Nearby only first.`;
}

async function png(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const { width, height } = image;
  const scale = pngScale(image);
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function savePicture(store: Store, format: "svg" | "png" | "dot"): Promise<void> {
  const text = await picture(store, format === "dot" ? format : "svg");
  save(store, `-step-${store.step()}.${format}`, text && format === "png" ? await png(text) : text);
  if (format === "png") store.complaint.value = pngWarning(store);
}

export async function saveIr(store: Store): Promise<void> {
  save(store, `-step-${store.step()}.ll`, await irOnShow(store));
}

export async function saveSlides(store: Store, first: number, last: number): Promise<void> {
  save(
    store,
    "-slides.html",
    valueOf(store, await store.engine.ask((api) => api.slides(first, last, store.wish.value.lens))),
  );
}

export function saveWorkspace(store: Store): void {
  save(store, ".cfgscope.json", toJson(sharedWorkspace(store)));
}
