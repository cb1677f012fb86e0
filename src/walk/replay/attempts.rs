//! A dump names a pass, and neither its options nor, to speak of, its loop. These are the ways to try it.

use std::cmp::Reverse;

use crate::analysis::{Cfg, Dominators, Loops};
use crate::ir::vocabulary::has;
use crate::ir::{BlockId, Function};

/// A function may have hundreds of loops, of which those that differ between the prints come first.
const MOST_LOOPS: usize = 12;

/// The options of `simplifycfg` in `-O1` to `-O3`, each after the passes that tell its place in the pipeline.
/// Those that allow less come first, so that no decision rests on an option that the result does not need.
const SIMPLIFYCFG: [(&str, &str); 8] = [
    ("LowerExpectIntrinsicPass", ""),
    (
        "PromotePass CorrelatedValuePropagationPass LibCallsShrinkWrapPass LCSSAPass SimpleLoopUnswitchPass",
        "switch-range-to-icmp",
    ),
    ("CoroElidePass", "switch-range-to-icmp;switch-to-arithmetic;hoist-common-insts;sink-common-insts"),
    (
        "DivRemPairsPass",
        "switch-range-to-icmp;switch-to-arithmetic;hoist-loads-stores-with-cond-faulting;\
         speculate-unpredictables",
    ),
    (
        "LoopLoadEliminationPass",
        "forward-switch-cond;switch-range-to-icmp;switch-to-arithmetic;switch-to-lookup;no-keep-loops;\
         hoist-common-insts;sink-common-insts",
    ),
    // Link-time optimisation has the next two, and AArch64's code generator the last.
    ("", "switch-range-to-icmp;hoist-common-insts"),
    ("", "switch-range-to-icmp;switch-to-arithmetic;hoist-common-insts;speculate-unpredictables"),
    (
        "",
        "forward-switch-cond;switch-range-to-icmp;switch-to-lookup;no-keep-loops;hoist-common-insts;\
         sink-common-insts",
    ),
];

/// `-Oz` copies no header, and a build for link-time optimisation none with a call that may be inlined.
const LOOP_ROTATE: [&str; 3] = ["", "no-header-duplication", "prepare-for-lto"];

/// `llc -O2`, `opt`, and `llc -fast-isel`.
const CODEGENPREPARE: [&[&str]; 3] =
    [&["-bypass-slow-division"], &[], &["-bypass-slow-division", "-fast-isel"]];

#[derive(Default)]
pub struct Attempt {
    /// As `opt` spells it, with its options.
    pub pass: String,
    pub flags: &'static [&'static str],
    /// Of the only loop that a loop pass runs on.
    pub header: Option<BlockId>,
}

/// The likeliest first. `earlier` are the passes that ran just before, the last first. `after` is absent if the
/// dump prints only a loop.
pub fn attempts(pass: &str, earlier: &[String], before: &Function, after: Option<&Function>) -> Vec<Attempt> {
    let with = |options: &str| Attempt {
        pass: if options.is_empty() { pass.into() } else { format!("{pass}<{options}>") },
        ..Attempt::default()
    };
    match pass {
        "simplifycfg" => {
            let mut sets = SIMPLIFYCFG;
            sets.sort_by_key(|(signs, _)| {
                earlier.iter().position(|pass| has(signs, pass)).unwrap_or(usize::MAX)
            });
            sets.iter().map(|(_, options)| with(options)).collect()
        }
        "loop-rotate" => {
            let headers = likely_loops(before, after);
            let each = |options| headers.iter().map(move |&it| Attempt { header: Some(it), ..with(options) });
            LOOP_ROTATE.into_iter().flat_map(each).collect()
        }
        "codegenprepare" => CODEGENPREPARE.iter().map(|flags| Attempt { flags, ..with("") }).collect(),
        _ => vec![with("")],
    }
}

/// Their headers. A rotation moves the header, and changes the latch.
fn likely_loops(before: &Function, after: Option<&Function>) -> Vec<BlockId> {
    let loops_of = |function| {
        let cfg = Cfg::of(function);
        Loops::of(&cfg, &Dominators::of(&cfg))
    };
    let (loops, later_loops) = (loops_of(before), after.map(loops_of));
    let is_changed = |block: BlockId| {
        after.is_some_and(|after| {
            !after.has_block(block) || !after.successors(block).eq(before.successors(block))
        })
    };
    let evidence = |&header: &BlockId| {
        let latches = || before.predecessors(header).filter(|&from| loops.is_back_edge(from, header));
        let has_moved = later_loops
            .as_ref()
            .zip(after)
            .is_some_and(|(later, after)| !after.has_block(header) || later.headed_by(header).is_none());
        let tests_at_top = latches().any(|latch| before.successors(latch).len() == 1);
        Reverse((has_moved, latches().any(is_changed), tests_at_top))
    };
    let mut headers: Vec<_> = before.blocks().filter(|&block| loops.headed_by(block).is_some()).collect();
    headers.sort_by_cached_key(evidence);
    headers.truncate(MOST_LOOPS);
    headers
}
