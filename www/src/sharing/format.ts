// A workspace as JSON: the form of a workspace file and of the draft, and what a link packs.

import { fromUint8Array, isValid, toUint8Array } from "js-base64";
import * as v from "valibot";
import type { Lens } from "#core";
import { AT_THE_CHANGE, PLAIN } from "../state/lens";
import type { Workspace } from "../state/workspace";

const FORMAT = "cfgscope-workspace";
const VERSION = 1;

const count = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 ** 31));
const finite = v.pipe(v.number(), v.finite());

const edit = v.variant("kind", [
  v.object({ kind: v.literal("splitEdge"), from: count, index: count }),
  v.object({ kind: v.literal("splitPredecessors"), block: count, predecessors: v.array(count) }),
  v.object({ kind: v.literal("splitBlock"), block: count, before: count }),
  v.object({ kind: v.literal("mergeBlock"), block: count }),
  v.object({ kind: v.literal("deleteBlock"), block: count }),
  v.object({ kind: v.literal("swapSuccessors"), block: count }),
  v.object({ kind: v.literal("setProbability"), from: count, index: count, probability: finite }),
]);

const stored = v.object({
  name: v.string(),
  text: v.string(),
  profile: v.optional(
    v.object({
      name: v.string(),
      base64: v.pipe(
        v.string(),
        v.check((text) => isValid(text)),
      ),
    }),
  ),
  function: v.optional(v.string()),
  passes: v.string(),
  flags: v.array(v.string()),
  edits: v.array(v.object({ after: count, edit })),
  ignoreOptnone: v.boolean(),
  from: v.optional(count),
  step: count,
  view: v.picklist(["both", "before", "after"]),
  style: v.picklist(["flow", "classic", "shape"]),
  overlays: v.array(v.picklist(["dominators", "loops", "critical", "memory", "copies"])),
  folds: v.object({
    loops: v.array(count),
    cold: v.boolean(),
    hot: v.optional(v.pipe(finite, v.minValue(0), v.maxValue(1))),
    opened: v.optional(v.array(count), []),
    near: v.optional(v.array(count)),
  }),
  scope: v.optional(v.picklist(["auto", "near", "whole"])),
  place: v.optional(v.object({ change: count, centre: v.array(count), opened: v.array(count) })),
  viewpoint: v.optional(v.object({ x: finite, y: finite, scale: finite })),
});

/** Its message completes a sentence such as "This link …". */
export class Unreadable extends Error {}

export function isWorkspace(text: string): boolean {
  return text.slice(0, 200).includes(`"${FORMAT}"`) && text.trimStart().startsWith("{");
}

export function toJson({
  profile,
  choice: { functionName, ...choice },
  lens: { style, overlays, folds, scope, place },
  ...rest
}: Workspace): string {
  const file = profile && { name: profile.name, base64: fromUint8Array(profile.bytes) };
  const fields: v.InferInput<typeof stored> = {
    ...choice,
    function: functionName,
    style,
    overlays,
    folds,
    scope,
    place,
    ...rest,
    profile: file,
  };
  return JSON.stringify({ format: FORMAT, version: VERSION, ...fields });
}

/** Without a `scope`, `folds.near` asks for a neighbourhood, and a viewpoint is one on the whole graph. */
function lensOf({ style, overlays, folds, scope, place, viewpoint }: v.InferOutput<typeof stored>): Lens {
  const { loops, cold, hot, opened, near } = folds;
  return {
    ...PLAIN,
    style,
    overlays,
    folds: { loops, cold, hot, opened },
    scope: scope ?? (near ? "near" : viewpoint ? "whole" : "auto"),
    place: { ...AT_THE_CHANGE, centre: near ?? [], ...place },
  };
}

export function fromJson(json: string): Workspace {
  const envelope = v.safeParse(
    v.pipe(v.string(), v.parseJson(), v.looseObject({ format: v.literal(FORMAT), version: count })),
    json,
  );
  if (!envelope.success) throw new Unreadable("is damaged: it holds no whole workspace");
  if (envelope.output.version !== VERSION) throw new Unreadable(otherVersion(envelope.output.version));
  const result = v.safeParse(stored, envelope.output);
  if (!result.success)
    throw new Unreadable(`is damaged: its field '${v.getDotPath(result.issues[0])}' is missing or wrong`);
  const { name, text, profile, passes, flags, edits, ignoreOptnone, from, step, view, viewpoint } =
    result.output;
  return {
    ...{ name, text, step, view, viewpoint },
    profile: profile && { name: profile.name, bytes: new Uint8Array(toUint8Array(profile.base64)) },
    choice: { functionName: result.output.function, passes, flags, edits, ignoreOptnone, from },
    lens: lensOf(result.output),
  };
}

export function otherVersion(version: number): string {
  return `has format version ${version}, and this cfgscope reads version ${VERSION}: reload the page, or ask for a newer release`;
}
