//! All the harm of one pass, given what the pass is for.

use super::census::Census;
use super::harm::Harm;
use super::lineage::Lineage;
use super::losses::{inherited, losses, lost_entry_count};
use super::shifts::shifts;
use super::swaps::swaps;
use crate::input::dump::KnownPass;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It writes weights from a profile or a hint, whatever was there.
    Weighing,
    Inlining,
    /// It puts a call behind a new test, so the call rightly runs less often.
    GuardingCalls,
    Other,
}

impl Purpose {
    /// `pass` is spelled as in a dump, or as in a pipeline.
    pub fn of(pass: &str) -> Self {
        match KnownPass::titled(pass).map_or(pass, |known| known.flag) {
            "pgo-instr-use" | "lower-expect" | "sample-profile" | "prof-inject" | "ctx-prof-flatten" => {
                Self::Weighing
            }
            "inline" | "always-inline" | "module-inline" => Self::Inlining,
            "pgo-icall-prom" | "pgo-memop-opt" | "libcalls-shrinkwrap" | "partially-inline-libcalls" => {
                Self::GuardingCalls
            }
            _ => Self::Other,
        }
    }
}

/// `tolerance` is a share, from 0 to 1.
pub fn judge(before: &Census<'_>, after: &Census<'_>, purpose: Purpose, tolerance: f64) -> Vec<Harm> {
    // The inliner leaves a bare `unreachable` of a function that has no callers left.
    if after.instructions == 1 && before.instructions > 1 && after.entry_count.is_absent() {
        return Vec::new();
    }
    let lineage = Lineage::new(before, after);
    let mut harms = losses(&lineage);
    if purpose == Purpose::Inlining {
        // The callee's own ways to end the program rightly lower the counts after its call.
        return Vec::from_iter(inherited(harms));
    }
    harms.extend(swaps(&lineage));
    harms.extend(lost_entry_count(before, after));
    if purpose != Purpose::GuardingCalls {
        harms.extend(shifts(&lineage, &harms, tolerance));
    }
    harms
}
