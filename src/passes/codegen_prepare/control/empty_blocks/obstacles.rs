//! Why an empty block must stay, whatever it costs.

use super::phi_in;
use crate::ir::{BlockId, Function, InstId, Opcode, Value};
use crate::passes::codegen_prepare::control::value_from;
use crate::passes::codegen_prepare::{Why, why};

pub fn find(function: &Function, block: BlockId, to: BlockId, is_preheader: bool) -> Option<Why> {
    if let Some(phi) = phi_needed_elsewhere(function, block, to) {
        return Some(why!(block, phi, to; "Keep {block}: its phi is needed",
            "{block} only jumps to {to}, but its phi {phi} is used by more than the phis on that edge."));
    }
    if let Some((phi, from)) = conflict(function, block, to) {
        return Some(why!(block, phi, from, to; "Keep {block}: a phi tells its edges apart",
            "{from} reaches {to} both directly and through the empty {block}, and {phi} needs a different value \
             for each way."));
    }
    let has_plain_way_in =
        function.single_predecessor(block).is_some_and(|from| function.successors(from).len() == 1);
    if is_preheader && !has_plain_way_in {
        return Some(why!(block, to; "Keep {block}: a preheader",
            "{block} is empty, but it is the preheader of the loop at {to}. Without it the edge into the loop \
             would be critical, and a spill meant for it could land inside the loop."));
    }
    let is_assembly = |&from: &BlockId| function.opcode(function.terminator(from)) == Opcode::CallBr;
    let mut assembly = function.predecessors(block).filter(is_assembly);
    let from = assembly.find(|&from| function.successors(from).any(|other| other == to))?;
    Some(why!(block, from, to; "Keep {block}: a target of callbr",
        "The callbr in {from} already has {to} as a target, and may not get it twice."))
}

/// A phi of `block` can dissolve only into the entries for the edge to `to`.
pub fn phi_needed_elsewhere(function: &Function, block: BlockId, to: BlockId) -> Option<InstId> {
    function.phis(block).find(|&phi| {
        function.uses(Value::Inst(phi)).any(|at| {
            phi_in(function, to, Value::Inst(at.user)).is_none() || function.block_of_use(at) != block
        })
    })
}

/// A phi of `to`, and a predecessor of both blocks for which it would need two values.
fn conflict(function: &Function, block: BlockId, to: BlockId) -> Option<(InstId, BlockId)> {
    let direct = function.inst(function.phis(to).next()?).incoming_blocks();
    let mut sources: Vec<_> = function.predecessors(block).collect();
    sources.dedup();
    sources.into_iter().filter(|from| direct.contains(from)).find_map(|from| {
        let differs = |&phi: &InstId| {
            let through = value_from(function, phi, block);
            let through =
                phi_in(function, block, through).map_or(through, |inner| value_from(function, inner, from));
            through != value_from(function, phi, from)
        };
        Some((function.phis(to).find(differs)?, from))
    })
}
