export const USE_PROFILE = "pgo-instr-use";

/** A profile is read where the counters were placed, and otherwise first. */
export function usingProfile(passes: string): string {
  if (/pgo-instr-(gen|use)/.test(passes)) return passes.replace("pgo-instr-gen", USE_PROFILE);
  return passes ? `${USE_PROFILE},${passes}` : USE_PROFILE;
}

/** The lines of a text that may be `; RUN:` lines. The core reads them. */
export function runComments(text: string): string {
  return text.includes("RUN:") ? (text.match(/^\s?[ \t]*;.*RUN:.*/gm) ?? []).join("\n") : "";
}
