//! Of Windows' cleanup pads, two in a row become one, and one that does nothing is passed over.

use super::resumes::cleans_up_nothing;
use crate::edit::Edit;
use crate::edit::graph::unwind_destination;
use crate::ir::{BlockId, InstId, Opcode, Position, Value};
use crate::passes::simplify_cfg::builder::Builder;
use crate::passes::simplify_cfg::{State, why};

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let function = edit.function();
    let exit = function.terminator(block);
    if function.opcode(exit) != Opcode::CleanupRet {
        return false;
    }
    let Some(pad) = function.defined_by(function.operand(exit, 0), Opcode::CleanupPad) else { return false };
    let onward = unwind_destination(function, block);
    if let Some(next) = onward.filter(|&next| function.single_predecessor(next) == Some(block))
        && let Some(second) = function.pad(next).filter(|&it| function.previous_inst(it).is_none())
        && function.opcode(second) == Opcode::CleanupPad
    {
        edit.step(|edit| {
            edit.replace(second, Value::Inst(pad));
            Builder::before(edit, exit).jump(next);
            edit.erase(exit);
            why!(block, next, pad; "Join the cleanups {block} and {next}",
                "Only {block} unwinds to the cleanup in {next}, so both can run under the one pad {pad}.")
        });
        return true;
    }
    let is_idle = function.block_of(pad) == Some(block)
        && function.has_one_use(Value::Inst(pad))
        && cleans_up_nothing(function, block);
    if is_idle {
        edit.step(|edit| {
            pass_over(edit, block, onward);
            why!(block; "Delete the empty cleanup {block}",
                "{block} cleans nothing up, so what unwound to it now unwinds to where it did.")
        });
    }
    is_idle
}

fn pass_over(edit: &mut Edit<'_>, block: BlockId, onward: Option<BlockId>) {
    if let Some(onward) = onward {
        let function = edit.function();
        let is_needed_later =
            |&phi: &InstId| function.uses(Value::Inst(phi)).any(|at| function.block_of_use(at) != block);
        for phi in function.phis(block).filter(is_needed_later).collect::<Vec<_>>() {
            carry_on(edit, phi, block, onward);
        }
    }
    for from in edit.function().predecessors(block).collect::<Vec<_>>() {
        edit.redirect_unwinding(from, onward);
    }
    edit.delete_dead_block(block);
}

/// A phi of `onward` takes over the later uses of `phi`. Any other edge into `onward` closes a loop.
fn carry_on(edit: &mut Edit<'_>, phi: InstId, block: BlockId, onward: BlockId) {
    let function = edit.function();
    let later: Vec<_> =
        function.uses(Value::Inst(phi)).filter(|&at| function.block_of_use(at) != block).collect();
    let at = Position::before(function, function.first_non_phi(onward));
    let name = function.inst(phi).name_text().to_owned();
    let ty = function.inst(phi).ty;
    let carried = edit.insert_phi(at, &name, ty, &[]);
    for from in edit.function().predecessors(onward).collect::<Vec<_>>() {
        edit.add_phi_entry(carried, Value::Inst(if from == block { phi } else { carried }), from);
    }
    for at in later {
        edit.set_operand(at, Value::Inst(carried));
    }
}
