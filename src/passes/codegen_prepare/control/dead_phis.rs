//! Removes phis that nothing needs, so that their blocks may turn out empty.

use rustc_hash::FxHashSet;

use crate::analysis::effects::{Effects, is_trivially_dead};
use crate::ir::{InstId, Value};
use crate::passes::codegen_prepare::{Cx, Hook, Transform, why};

pub const TRANSFORM: Transform = Transform { name: "dead-phis", hook: Hook::First(run) };

fn run(cx: &mut Cx<'_, '_>) -> bool {
    let function = cx.function();
    let phis: Vec<_> = function.blocks().flat_map(|block| function.phis(block)).collect();
    let (mut needed, mut has_changed) = (FxHashSet::default(), false);
    for phi in phis {
        if cx.function().block_of(phi).is_some()
            && let Some(end) = dead_end(cx, phi, &mut needed)
        {
            remove(cx, phi, end);
            needed = FxHashSet::default();
            has_changed = true;
        }
    }
    has_changed
}

/// Follows the chain of only users from `phi`, to where it stops unused or bites its own tail.
fn dead_end(cx: &Cx<'_, '_>, phi: InstId, needed: &mut FxHashSet<InstId>) -> Option<InstId> {
    let (module, function) = (cx.module(), cx.function());
    let (mut chain, mut inst) = (FxHashSet::default(), phi);
    while !needed.contains(&inst) && !Effects::of(module, function, inst).has_side_effects() {
        if !chain.insert(inst) || is_trivially_dead(module, function, inst) {
            return Some(inst);
        }
        let mut users = function.uses(Value::Inst(inst)).map(|at| at.user);
        match users.next() {
            Some(first) if users.all(|user| user == first) => inst = first,
            _ => break,
        }
    }
    needed.extend(chain);
    None
}

fn remove(cx: &mut Cx<'_, '_>, phi: InstId, end: InstId) {
    cx.rewrite(|edit| {
        let is_cycle = edit.function().uses(Value::Inst(end)).next().is_some();
        let ty = edit.function().inst(end).ty;
        let poison = edit.poison(ty);
        edit.replace_uses(end, poison);
        let erased = edit.erase_if_dead(Value::Inst(end));
        if is_cycle {
            why!(phi, erased; "Remove the dead cycle of {phi}",
                "{phi} only feeds a cycle that nothing else reads, which leaves no use for {erased}.")
        } else {
            why!(phi, erased; "Remove dead {phi}",
                "The value of {phi} is never needed, which leaves no use for {erased}.")
        }
    });
}
