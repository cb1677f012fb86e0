//! Names what two prints show of a pass's work: a call inlined, a branch inverted, a loop unrolled. None of this
//! says why. No block is named, since the picture may be of another of the step's changes.

mod loops;

use std::collections::BTreeMap;

use super::Timeline;
use crate::input::dump::KnownPass;
use crate::ir::{BlockId, Function, InstId, Opcode};
use crate::passes::wording::{NAMED, counted};
use crate::view::Moment;

/// The two sides of a step, and the passes between them as `opt` spells them.
struct Sides<'a> {
    old: Moment<'a>,
    new: Moment<'a>,
    passes: Vec<&'static str>,
}

impl Timeline {
    /// A sentence for each thing.
    pub fn sights(&mut self, step: usize) -> Vec<String> {
        let earlier = self.pictured_step(step - 1);
        if self.is_comparison() || earlier >= step || self.pictured_step(step) != step {
            return Vec::new();
        }
        let known = (earlier + 1..=step).filter_map(|step| KnownPass::titled(&self.title(step)));
        let passes = known.map(|pass| pass.flag).collect();
        let (old, new) = (self.stage(earlier), self.stage(step));
        let sides = Sides { old: old.moment(), new: new.moment(), passes };
        let mut sights = Vec::from_iter(sides.inlined_calls(old.has_module));
        sights.extend(sides.changed_loops());
        sights.extend([sides.inverted_branches(), sides.promoted_slots()].into_iter().flatten());
        sights
    }
}

impl Sides<'_> {
    fn ran(&self, passes: &[&str]) -> bool {
        self.passes.iter().any(|pass| passes.contains(pass))
    }

    /// Only a whole module tells a callee with a body from one whose call was dead.
    fn inlined_calls(&self, has_module: bool) -> Option<String> {
        if !self.ran(&["inline", "always-inline"]) {
            return None;
        }
        let module = self.old.module;
        let [was, is] = [self.old.function, self.new.function].map(|function| {
            let mut calls = BTreeMap::<String, usize>::new();
            let direct = insts(function).filter(|&inst| function.intrinsic(inst).is_none());
            for callee in direct.filter_map(|inst| function.callee(inst)) {
                let header = module.global(callee).map(|global| &module.source[global.span.clone()]);
                if !has_module || header.is_some_and(|header| header.starts_with("define")) {
                    *calls.entry(format!("@{callee}")).or_default() += 1;
                }
            }
            calls
        });
        let lost = |(callee, &count): (&String, &usize)| {
            (callee.clone(), count.saturating_sub(is.get(callee).copied().unwrap_or(0)))
        };
        let (mut callees, counts): (Vec<_>, Vec<_>) =
            was.iter().map(lost).filter(|(_, lost)| *lost > 0).unzip();
        if callees.len() > NAMED {
            callees.splice(NAMED - 1.., [format!("{} more", callees.len() + 1 - NAMED)]);
        }
        let last = callees.pop()?;
        let names = if callees.is_empty() { last } else { format!("{} and {last}", callees.join(", ")) };
        Some(match counts.iter().sum() {
            1 => format!("A call of {names} is inlined."),
            calls => format!("{} of {names} are inlined.", counted(calls, "call")),
        })
    }

    fn inverted_branches(&self) -> Option<String> {
        let (old, new) = (self.old.function, self.new.function);
        let targets = |function: &Function, block| -> Option<Vec<BlockId>> {
            let is_two_way = function.has_block(block) && function.branch_condition(block).is_some();
            is_two_way.then(|| function.successors(block).collect())
        };
        let is_inverted = |&block: &BlockId| {
            let sides = targets(old, block).zip(targets(new, block));
            sides.is_some_and(|(was, is)| was != is && was.iter().rev().eq(&is))
        };
        match new.blocks().filter(is_inverted).count() {
            0 => None,
            1 => Some("A branch is inverted.".into()),
            branches => Some(format!("{branches} branches are inverted.")),
        }
    }

    fn promoted_slots(&self) -> Option<String> {
        let [was, is] = [self.old.function, self.new.function]
            .map(|function| insts(function).filter(|&inst| function.opcode(inst) == Opcode::Alloca).count());
        match was.saturating_sub(is) {
            _ if !self.ran(&["sroa", "mem2reg"]) => None,
            0 => None,
            1 => Some("A stack slot is gone.".into()),
            slots => Some(format!("{slots} stack slots are gone.")),
        }
    }
}

fn insts(function: &Function) -> impl Iterator<Item = InstId> {
    function.blocks().flat_map(|block| function.insts(block))
}
