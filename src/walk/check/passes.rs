//! The audit of our own passes on one function. A pass is judged whole, since it may make a branch in one step
//! and weigh it in the next.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::census::Census;
use super::condition::Values;
use super::finding::Finding;
use super::gaps::Gaps;
use super::harm::{FindingKind, Harm};
use super::judgement::{Purpose, judge};
use crate::edit::Trace;
use crate::ir::{BlockId, Change, Function, InstId, Module};
use crate::walk::recording::Recording;

pub fn audit_passes(
    module: &Module,
    recording: &mut Recording,
    tolerance: f64,
    gaps: &mut Gaps,
) -> Vec<Finding> {
    let Recording { trace, groups, .. } = recording;
    let name = trace.function().name.plain();
    let mut findings = Vec::new();
    let mut before = census(module, trace, 0);
    let mut steps = 0..0;
    gaps.has_profile |= has_profile(&before);
    for group in groups.iter().filter(|group| group.steps > 0) {
        steps = steps.end..steps.end + group.steps;
        let after = census(module, trace, steps.end);
        gaps.has_profile |= has_profile(&after);
        // An edit by hand is meant as it is.
        if let Some(pass) = group.pass.filter(|pass| Purpose::of(pass.name) != Purpose::Weighing) {
            gaps.hidden += usize::from(before.hides_weights);
            let harms = judge(&before, &after, Purpose::Other, tolerance);
            let touches = Touches::of(trace, steps.clone());
            let mut located: Vec<_> =
                harms.into_iter().map(|harm| (touches.step_of(&harm, trace, &after), harm)).collect();
            located.sort_by_key(|&(step, _)| step);
            for (step, mut harm) in located {
                trace.seek(step);
                name_as_it_is_now(&mut harm, trace.function());
                findings.push(Finding::new(harm, &name, step, &[pass.name]));
            }
        }
        before = after;
    }
    findings
}

fn census<'a>(module: &'a Module, trace: &mut Trace, step: usize) -> Census<'a> {
    trace.seek(step);
    Census::of(module, Values { function: trace.function(), identity: None })
}

/// Later steps of the pass may have merged the block into another.
fn name_as_it_is_now(harm: &mut Harm, function: &Function) {
    let home = harm.choice.filter(|&choice| function.has_inst(choice)).and_then(|it| function.block_of(it));
    if let Some(block) = home.or(Some(harm.block)).filter(|&block| function.has_block(block)) {
        harm.block_name = function.block_name(block).clone();
    }
}

fn has_profile(census: &Census<'_>) -> bool {
    !census.entry_count.is_absent() || census.choices.iter().any(|choice| choice.weights.is_given())
}

/// The steps of one pass that changed each instruction.
struct Touches {
    /// The first that placed it or changed what it is, and the last that changed it in any way.
    insts: FxHashMap<InstId, (Option<usize>, usize)>,
    last_step: usize,
}

impl Touches {
    fn of(trace: &Trace, steps: Range<usize>) -> Self {
        let mut insts = FxHashMap::<_, (Option<usize>, usize)>::default();
        for index in steps.clone() {
            for change in trace.steps()[index].changes() {
                let Some(inst) = change.inst() else { continue };
                let (first, last) = insts.entry(inst).or_default();
                if matches!(change, Change::PlaceInst { .. } | Change::Redefine { .. }) {
                    first.get_or_insert(index + 1);
                }
                *last = index + 1;
            }
        }
        Self { insts, last_step: steps.end }
    }

    fn step_of(&self, harm: &Harm, trace: &Trace, after: &Census<'_>) -> usize {
        match harm.choice.and_then(|choice| self.insts.get(&choice)) {
            Some(&(Some(first), _)) if harm.kind != FindingKind::Swapped => first,
            Some(&(_, last)) => last,
            None => self.nearest_above(harm.block, trace, after).unwrap_or(self.last_step),
        }
    }

    /// The last step that changed the nearest terminator on the way to `block`.
    fn nearest_above(&self, block: BlockId, trace: &Trace, after: &Census<'_>) -> Option<usize> {
        let mut pending = VecDeque::from([block]);
        let mut seen = FxHashSet::default();
        while let Some(block) = pending.pop_front() {
            for from in after.cfg.reachable_predecessors(block).filter(|&from| seen.insert(from)) {
                if let Some(&(_, last)) = self.insts.get(&trace.function().terminator(from)) {
                    return Some(last);
                }
                pending.push_back(from);
            }
        }
        None
    }
}
