// What a document holds.

import type { Choice, Intervention, SourceText } from "#core";
import { isSameCode, type Program } from "../compiler/program";
import { passesBeforeProfile } from "./pipeline";

/** What the user wrote or opened, which need not be what the core reads. */
export type Source = Ir | Program;

export interface Ir {
  language: "llvm";
  text: string;
  /** What it was compiled from. */
  files?: SourceText[];
}

export interface ProfileFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  /** The pipeline as it was before the profile came. */
  passesBefore?: string;
  /** The page made it, and can make it again. */
  isFromRun?: boolean;
  /** What it counted has changed since. */
  isStale?: boolean;
}

export interface OpenLesson {
  text: string;
  /** As `?lesson=` names it: the number of one of ours, or the address of a file. */
  origin?: string;
  /** From 0. */
  page: number;
  /** The student's versions of the lesson's IR, by its line in the lesson. */
  texts: Record<string, string>;
  /** The student's edits by hand, by page. */
  edits: Record<string, Intervention[]>;
}

export interface Content {
  name: string;
  source: Source;
  profile: ProfileFile | undefined;
  choice: Choice;
  lesson: OpenLesson | undefined;
  /** A run's standard input. */
  input?: string;
}

export interface Identity {
  id: string;
  /** The user opened or changed it. Until then a sample, a lesson or a link is only visited, and not listed. */
  isOwn: boolean;
}

/** The counts of a run belong to the IR that ran. Of a loaded profile, LLVM's own rules are the judge. */
export function profileInForce({ profile }: Content): ProfileFile | undefined {
  return profile?.isFromRun && profile.isStale ? undefined : profile;
}

/** `now` with its profile marked, if the change from `before` is to what that counted. */
export function withStaleness(before: Content, now: Content): Content {
  const { profile, source } = now;
  const isSameIr = makeSameIr(before.source, source);
  if (source.language !== "llvm" && source.build.profile && !isSameIr)
    return {
      ...now,
      source: { ...source, build: { ...source.build, profile: { ...source.build.profile, isStale: true } } },
    };
  if (!profile || profile !== before.profile || profile.isStale) return now;
  const isSameRun = !profile.isFromRun || isSame(prelude(before.choice), prelude(now.choice));
  return isSameIr && isSameRun ? now : { ...now, profile: { ...profile, isStale: true } };
}

function makeSameIr(one: Source, other: Source): boolean {
  return one.language === "llvm" || other.language === "llvm"
    ? one.text === other.text
    : isSameCode(one, other);
}

/** What makes the IR that a run counts, besides the text. Edits by hand change its hash, or else no counter. */
function prelude({ passes, from, ignoreOptnone, flags }: Choice): unknown[] {
  const earlier = passesBeforeProfile(passes);
  // A timeline starts with the IR that a run from its start counts.
  return [earlier, from?.pass && from, earlier && [ignoreOptnone, flags]];
}

/** A text is IR. */
export function contentOf(name: string, source: string | Program, choice: Partial<Choice> = {}): Content {
  return {
    name,
    source: typeof source === "string" ? { language: "llvm", text: source } : source,
    profile: undefined,
    choice: {
      functionName: undefined,
      passes: "",
      flags: [],
      edits: [],
      ignoreOptnone: false,
      from: undefined,
      ...choice,
    },
    lesson: undefined,
  };
}

export function newIdentity(isOwn: boolean): Identity {
  return { id: crypto.getRandomValues(new BigUint64Array(1)).toString(), isOwn };
}

export function lessonNumber({ origin = "" }: Pick<OpenLesson, "origin">): number | undefined {
  return /^\d+$/.test(origin) ? Number(origin) : undefined;
}

/** Of plain data whose keys are in one order. */
export function isSame<T>(one: T, other: T): boolean {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}
