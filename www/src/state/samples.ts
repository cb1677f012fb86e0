import criticalEdges from "../../samples/critical-edges.ll?raw";
import exceptions from "../../samples/exceptions.ll?raw";
import heuristics from "../../samples/heuristics.ll?raw";
import irreducible from "../../samples/irreducible.ll?raw";
import profile from "../../samples/profile.ll?raw";
import refusals from "../../samples/refusals.ll?raw";
import speculate from "../../samples/speculate.ll?raw";
import switchCases from "../../samples/switch.ll?raw";

export const DEFAULT_PASSES = "break-crit-edges,spec-phis";

export interface Sample {
  title: string;
  text: string;
  passes: string;
  /** Where it opens. */
  step: number;
}

export const SAMPLES: [Sample, ...Sample[]] = [
  { title: "Speculating around a phi", text: speculate, passes: DEFAULT_PASSES, step: 1 },
  { title: "Critical edges", text: criticalEdges, passes: "break-crit-edges", step: 1 },
  { title: "A loop with profile counts", text: profile, passes: DEFAULT_PASSES, step: 3 },
  { title: "How LLVM guesses a branch", text: heuristics, passes: "break-crit-edges", step: 0 },
  { title: "A switch with repeated edges", text: switchCases, passes: "spec-phis", step: 2 },
  { title: "Edges that cannot be split", text: exceptions, passes: "break-crit-edges", step: 1 },
  { title: "An irreducible loop", text: irreducible, passes: "break-crit-edges", step: 2 },
  { title: "Why speculation is refused", text: refusals, passes: "spec-phis", step: 3 },
];
