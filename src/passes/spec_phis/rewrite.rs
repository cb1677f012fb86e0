//! Makes room on each edge, copies the users there, and joins the copies with new phis.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Plan;
use super::profit::users_and_dependencies;
use super::reasons::{Copied, RoomMade};
use crate::analysis::{Cfg, LOOP_METADATA};
use crate::edit::Edit;
use crate::edit::graph::distinct;
use crate::ir::{BlockId, Detail, Edge, Function, InstId, Instruction, Name, Opcode, Position, Value};

pub fn distinct_predecessors(function: &Function, phi: InstId) -> Vec<BlockId> {
    distinct(function.inst(phi).incoming_blocks().iter().copied())
}

/// `cfg` is the graph as it was before the pass.
pub fn speculate(edit: &mut Edit<'_>, cfg: &Cfg, mut plan: Plan) {
    for index in 0..plan.predecessors.len() {
        let from = plan.predecessors[index];
        if edit.function().successors(from).len() > 1 {
            edit.step(|edit| {
                let room = make_room(edit, cfg, &plan, from);
                plan.predecessors[index] = room.middle;
                room
            });
        }
    }
    edit.step(|edit| copy_users(edit, plan));
}

fn make_room(edit: &mut Edit<'_>, cfg: &Cfg, plan: &Plan, from: BlockId) -> RoomMade {
    let function = edit.function();
    let edges: Vec<Edge> =
        function.edges(from).filter(|&edge| function.destination(edge) == plan.block).collect();
    let terminator = function.terminator(from);
    // LLVM 12 leaves loop metadata on the old latch, where nothing looks for it any more.
    let moves_loop_metadata =
        cfg.retreats(from, plan.block) && function.inst(terminator).attachment(LOOP_METADATA).is_some();
    let middle = edit
        .split_parallel_edges(&edges, if moves_loop_metadata { &["dbg", LOOP_METADATA] } else { &["dbg"] });
    let is_still_latch =
        edit.function().successors(from).any(|to| cfg.is_reachable(to) && cfg.retreats(from, to));
    if moves_loop_metadata && !is_still_latch {
        edit.set_attachment(terminator, LOOP_METADATA, None);
    }

    // Merging edges folds phis that have one value. LLVM 12 also folds the accepted ones, and crashes.
    let mut folded = Vec::new();
    if edges.len() > 1 {
        let accepted: FxHashSet<_> = plan.phis.iter().collect();
        folded.extend(edit.function().phis(plan.block).filter(|phi| !accepted.contains(phi)));
        folded.retain(|&phi| edit.fold_uniform_phi(phi));
    }
    RoomMade { edges, to: plan.block, middle, moves_loop_metadata, folded }
}

fn copy_users(edit: &mut Edit<'_>, plan: Plan) -> Copied {
    let function = edit.function();
    let originals = users_and_dependencies(function, plan.block, plan.phis.iter().copied());
    // What each phi and each original is, in each predecessor.
    let mut versions: FxHashMap<(Value, BlockId), Value> = FxHashMap::default();
    for phi in function.phis(plan.block) {
        versions.extend(function.incoming(phi).map(|(value, from)| ((Value::Inst(phi), from), value)));
    }
    for (index, &predecessor) in plan.predecessors.iter().enumerate() {
        for &original in &originals {
            let copy = copy_into(edit, original, predecessor, index, &versions);
            versions.insert((Value::Inst(original), predecessor), Value::Inst(copy));
        }
    }

    let mut joins = Vec::new();
    for &original in originals.iter().rev() {
        let function = edit.function();
        if function.uses(Value::Inst(original)).next().is_some() {
            let mut phi = Instruction::new(Opcode::Phi, function.inst(original).ty);
            phi.detail = Detail::Incoming(plan.predecessors.clone());
            phi.attachments.extend(function.inst(plan.phis[0]).attachment("dbg").cloned());
            phi.name = derived_name(edit, original, "phi");
            let copies = plan.predecessors.iter().map(|&from| versions[&(Value::Inst(original), from)]);
            let phi = edit.insert(Position { block: plan.block, before: Some(plan.phis[0]) }, phi, copies);
            edit.replace_uses(original, Value::Inst(phi));
            joins.push(phi);
        }
        edit.erase(original);
    }
    for &phi in &plan.phis {
        edit.erase(phi);
    }
    Copied { plan, originals, joins }
}

fn copy_into(
    edit: &mut Edit<'_>,
    original: InstId,
    block: BlockId,
    index: usize,
    versions: &FxHashMap<(Value, BlockId), Value>,
) -> InstId {
    let name = derived_name(edit, original, &index.to_string());
    let function = edit.function();
    let copy = Instruction { name, ..function.inst(original).clone() };
    let version = |operand| versions.get(&(operand, block)).copied().unwrap_or(operand);
    let mut operands: Vec<Value> = function.operands(original).map(version).collect();
    if copy.opcode.is_commutative() && operands[0].is_constant() && !operands[1].is_constant() {
        operands.swap(0, 1);
    }
    edit.insert(Position { block, before: Some(function.terminator(block)) }, copy, operands)
}

fn derived_name(edit: &mut Edit<'_>, original: InstId, suffix: &str) -> Option<Name> {
    let wanted = format!("{}.{suffix}", edit.function().inst(original).name.as_ref()?.text());
    Some(edit.fresh_name(&wanted))
}
