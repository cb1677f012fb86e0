// What is on show, as files.

import type { Answer, Api } from "./core/service";
import { download } from "./files";
import type { Size } from "./graph/geometry";
import { toJson } from "./sharing/format";
import { sharedWorkspace } from "./state/capture";
import { PLAIN } from "./state/lens";
import { showsMachineCode, stepLabel } from "./state/outline";
import type { Store } from "./state/store";

/** Pixels for each of the picture's, and the most that browsers' canvases take. */
const PNG = { scale: 2, side: 16_000, area: 64_000_000 };
// In pixels.
const CODE_SIZE = 12;
const SMALLEST_TEXT = 8;

/** About the document as it is. It throws where the last good picture would pass for that. */
async function ask<T>({ engine, compilation }: Store, question: (api: Api) => Promise<T>): Promise<T> {
  await engine.settled();
  if (engine.sourceError.peek() ?? compilation.errors.peek()[0])
    throw new Error("the text has an error, and the picture is an earlier one");
  const answer = await engine.ask(question);
  if (answer === undefined) throw new Error("the worker was stopped");
  return answer;
}

function valueOf<T>(answer: Answer<T>): T {
  if ("refusal" in answer) throw new Error(answer.refusal.cause);
  return answer.value;
}

function save({ view, workbench }: Store, ending: string, make: () => Promise<BlobPart>): Promise<void> {
  const name = (view.functionName.peek() ?? "cfgscope").replace(/[^\w.-]+/g, "_").slice(0, 80);
  return workbench.attempt("It cannot be exported", async () => download(name + ending, await make()));
}

function labelOnShow({ view }: Store): string {
  return stepLabel(view.step(), view.within());
}

export async function irOnShow(store: Store): Promise<string> {
  return valueOf(await ask(store, (api) => api.ir(store.view.step())));
}

function picture(store: Store, format: "svg" | "dot"): Promise<string> {
  const { view, engine } = store;
  return ask(store, (api) => api[format](view.step(), engine.shown.value?.lens ?? PLAIN, view.panes.value));
}

function pngScale({ width, height }: Size): number {
  return Math.min(PNG.scale, PNG.side / Math.max(width, height), Math.sqrt(PNG.area / (width * height)));
}

/** Present if a PNG of what is on show could not be read. */
export function pngWarning({ engine, view }: Store): string | undefined {
  const scene = engine.shown.value?.frame.scene;
  if (!scene) return undefined;
  const panes = scene.before && view.panes.value === "both" ? 2 : 1;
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

export function savePicture(store: Store, format: "svg" | "png" | "dot"): Promise<void> {
  return save(store, `-step-${labelOnShow(store)}.${format}`, async () => {
    if (format !== "png") return picture(store, format);
    store.workbench.complain(pngWarning(store));
    return png(await picture(store, "svg"));
  });
}

export function saveIr(store: Store): Promise<void> {
  const ending = showsMachineCode(store.engine.shown.value) ? "mir" : "ll";
  return save(store, `-step-${labelOnShow(store)}.${ending}`, () => irOnShow(store));
}

export function saveSlides(store: Store, first: number, last: number): Promise<void> {
  return save(store, "-slides.html", async () =>
    valueOf(await ask(store, (api) => api.slides(first, last, store.view.lens.value))),
  );
}

export function saveWorkspace(store: Store): Promise<void> {
  return save(store, ".cfgscope.json", async () => toJson(await sharedWorkspace(store)));
}
