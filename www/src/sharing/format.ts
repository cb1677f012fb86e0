// A workspace as JSON: the form of a workspace file, and what a link packs. docs/formats.md describes it.

import { fromUint8Array, toUint8Array } from "js-base64";
import * as v from "valibot";
import { LANGUAGES, LEVELS, TARGETS } from "../compiler/program";
import type { ProfileFile } from "../state/content";
import type { Engine } from "../state/engine";
import type { Workspace } from "../state/workspace";
import {
  base64,
  checked,
  count,
  finite,
  fraction,
  overlays,
  panes,
  scope,
  style,
  Unreadable,
} from "./schema";
import { fromVersion1 } from "./version1";

const FORMAT = "cfgscope-workspace";
export const VERSION = 2;

const name = v.string();
const flag = v.optional(v.boolean());
const names = v.array(name);
const edge = v.object({ from: name, to: name, nth: count });
const anchor = v.object({
  pass: v.optional(name),
  occurrence: count,
  offset: v.optional(count),
  hash: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 ** 32 - 1))),
});
const bookmark = v.object({ at: anchor, edits: count });
const edit = v.variant("kind", [
  v.object({ kind: v.literal("splitEdge"), edge }),
  v.object({ kind: v.literal("splitPredecessors"), block: name, predecessors: names }),
  v.object({ kind: v.literal("splitBlock"), block: name, before: name }),
  v.object({ kind: v.literal("mergeBlock"), block: name }),
  v.object({ kind: v.literal("deleteBlock"), block: name }),
  v.object({ kind: v.literal("swapSuccessors"), block: name }),
  v.object({ kind: v.literal("setProbability"), edge, probability: finite }),
]);
const edits = v.array(v.object({ function: name, from: v.optional(anchor), at: anchor, edit }));

export const sourceFiles = v.optional(v.array(v.object({ name, text: v.string(), isTrusted: flag })));
const build = v.object({
  level: v.picklist(LEVELS),
  target: v.picklist(TARGETS),
  flags: v.string(),
  profile: v.optional(v.object({ text: v.string(), isCompared: flag, isStale: flag })),
});
const source = v.variant("language", [
  v.object({ language: v.literal("llvm"), text: v.string(), files: sourceFiles }),
  v.object({ language: v.picklist(LANGUAGES), text: v.string(), file: name, files: sourceFiles, build }),
]);

const stored = v.object({
  name,
  source,
  input: v.optional(v.string()),
  profile: v.optional(
    v.object({ name, base64, passesBefore: v.optional(v.string()), isFromRun: flag, isStale: flag }),
  ),
  function: v.optional(name),
  passes: v.string(),
  flags: names,
  ignoreOptnone: v.boolean(),
  forgivesTypos: flag,
  endsWithIr: flag,
  countsWithEdits: flag,
  from: v.optional(anchor),
  edits,
  lesson: v.optional(
    v.object({
      text: v.string(),
      origin: v.optional(v.string()),
      page: count,
      texts: v.record(v.string(), v.string()),
      edits: v.record(v.string(), edits),
    }),
  ),
  view: v.object({
    step: v.optional(bookmark),
    decision: v.optional(bookmark),
    panes,
    style,
    overlays,
    folds: v.object({ loops: names, cold: v.boolean(), hot: v.optional(fraction), opened: names }),
    scope,
    place: v.object({ change: count, centre: names, opened: names }),
    viewpoint: v.optional(v.object({ block: v.optional(name), x: finite, y: finite, scale: finite })),
  }),
});

export type Fields = v.InferInput<typeof stored>;
type StoredProfile = NonNullable<Fields["profile"]>;

export function isWorkspace(text: string): boolean {
  return text.slice(0, 200).includes(`"${FORMAT}"`) && text.trimStart().startsWith("{");
}

export function toFields({ content, view }: Workspace): Fields {
  const { name, source, profile, lesson, input } = content;
  const { functionName, ...choice } = content.choice;
  return {
    name,
    function: functionName,
    ...choice,
    view,
    lesson,
    source,
    input,
    profile: profile && encoded(profile),
  };
}

export function fromFields(data: unknown): Workspace {
  const { name, source, profile, lesson, input, view, ...rest } = checked(stored, data);
  const { function: functionName, passes, flags, edits, ignoreOptnone, from, ...ofVersion1 } = rest;
  const choice = { functionName, passes, flags, edits, ignoreOptnone, from, ...ofVersion1 };
  return { content: { name, source, profile: profile && decoded(profile), choice, lesson, input }, view };
}

function encoded({ bytes, ...rest }: ProfileFile): StoredProfile {
  return { ...rest, base64: fromUint8Array(bytes) };
}

function decoded({ base64, ...rest }: StoredProfile): ProfileFile {
  return { ...rest, bytes: new Uint8Array(toUint8Array(base64)) };
}

export function toJson(workspace: Workspace): string {
  return JSON.stringify({ format: FORMAT, version: VERSION, ...toFields(workspace) });
}

export async function fromJson(json: string, core: Pick<Engine, "askAside">): Promise<Workspace> {
  const envelope = v.safeParse(
    v.pipe(v.string(), v.parseJson(), v.looseObject({ format: v.literal(FORMAT), version: count })),
    json,
  );
  if (!envelope.success) throw new Unreadable("is damaged: it holds no whole workspace");
  checkVersion(envelope.output.version);
  return envelope.output.version === 1 ? fromVersion1(envelope.output, core) : fromFields(envelope.output);
}

export function checkVersion(version: number): void {
  if (version < 1 || version > VERSION)
    throw new Unreadable(
      `has format version ${version}, and this cfgscope reads up to version ${VERSION}: reload the page, or ask for a newer release`,
    );
}
