//! Gives the function one `ret` and one `resume`, so that the paths to them meet, and other transforms can treat
//! an early return as an `if` and an `else`.

use crate::edit::Edit;
use crate::ir::{BlockId, Function, Opcode, Position, Types, Value};
use crate::passes::simplify_cfg::builder::Builder;
use crate::passes::simplify_cfg::why;

pub fn merge(edit: &mut Edit<'_>) -> bool {
    let function = edit.function();
    let opcode = |&block: &BlockId| function.opcode(function.terminator(block));
    let mut exits: Vec<_> = function.blocks().filter(|&block| can_share_exit(function, block)).collect();
    let Some(first) = exits.first().map(opcode) else { return false };
    let others: Vec<_> = exits.extract_if(.., |block| opcode(block) != first).collect();
    share_exit(edit, exits) | share_exit(edit, others)
}

fn can_share_exit(function: &Function, block: BlockId) -> bool {
    let exit = function.terminator(block);
    let is_bound_to_exit = |inst| {
        function.inst(inst).call().is_some_and(|call| call.tail == "musttail")
            || function.calls_intrinsic(inst, "experimental.deoptimize")
    };
    matches!(function.opcode(exit), Opcode::Ret | Opcode::Resume)
        && function.operands(exit).all(|value| function.type_of(value) != Types::TOKEN)
        // A cast may stand between a tail call and its return.
        && !function.code_upwards(block).take(2).any(is_bound_to_exit)
}

fn share_exit(edit: &mut Edit<'_>, blocks: Vec<BlockId>) -> bool {
    if blocks.len() < 2 {
        return false;
    }
    let function = edit.function();
    let exits: Vec<_> = blocks.iter().map(|&block| function.terminator(block)).collect();
    let model = function.inst(exits[0]).clone();
    let opcode = model.opcode;
    let results: Vec<_> = exits
        .iter()
        .zip(&blocks)
        .filter_map(|(&exit, &from)| Some((function.operands(exit).next()?, from)))
        .collect();
    edit.step(|edit| {
        let common = edit.insert_block_before(&format!("common.{}", opcode.keyword()), blocks[0]);
        let result = results.first().map(|&(value, _)| {
            let name = format!("{}.op", edit.function().block_name(common).text());
            Value::Inst(edit.insert_phi(
                Position::end(common),
                &name,
                edit.function().type_of(value),
                &results,
            ))
        });
        let shared = edit.insert(Position::end(common), model, result);
        for exit in exits {
            edit.widen_location(shared, exit);
            Builder::before(edit, exit).jump(common);
            edit.erase(exit);
        }
        why!(common, blocks, opcode; "Share one {opcode} in {common}",
            "{blocks} each end in a {opcode}. They now jump to {common}, where their paths meet.")
    });
    true
}
