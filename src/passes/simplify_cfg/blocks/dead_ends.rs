//! What is bound to end in `unreachable` never runs. So the code before one goes, and if that empties the block,
//! its predecessors lose their way there.

use crate::analysis::effects::Effects;
use crate::edit::Edit;
use crate::edit::graph::{cases_in_scan, distinct, unwind_destination};
use crate::ir::{Attributes, BlockId, InstId, Opcode, Value};
use crate::passes::cleanup::delete_orphan;
use crate::passes::simplify_cfg::builder::Builder;
use crate::passes::simplify_cfg::{State, Why, why};

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let module = edit.module();
    let function = edit.function();
    if function.opcode(function.terminator(block)) != Opcode::Unreachable {
        return false;
    }
    // Elsewhere, entering a handler may run the constructor of the exception's copy.
    let has_inert_handlers = function.personality() == Some("@ProcessCLRException");
    let always_continues = |&inst: &InstId| match function.opcode(inst) {
        Opcode::CatchPad => has_inert_handlers,
        _ => Effects::of(module, function, inst).always_continues(),
    };
    let doomed: Vec<_> = function.code_upwards(block).take_while(always_continues).collect();
    let is_emptied = function.code_upwards(block).count() == doomed.len();
    let rewrites = edit.rewrites();
    if is_emptied && function.pad(block).is_some() {
        edit.step(|edit| remove_pad(edit, block));
        return true;
    }
    if !doomed.is_empty() {
        edit.step(|edit| {
            for &inst in &doomed {
                edit.erase_as_poison(inst);
            }
            why!(block, doomed; "Drop the code before unreachable in {block}",
                "Once {doomed} had run, control would be bound to arrive at the unreachable of {block}. \
                 So that code never runs.")
        });
    }
    if is_emptied {
        for from in distinct(edit.function().predecessors(block)) {
            leave(edit, from, block);
        }
        if block != edit.function().entry() && edit.function().predecessors(block).next().is_none() {
            delete_orphan(edit, block);
        }
    }
    edit.rewrites() > rewrites
}

fn leave(edit: &mut Edit<'_>, from: BlockId, block: BlockId) {
    let function = edit.function();
    let terminator = function.terminator(from);
    let cases = cases_in_scan(function, from, |case| case.to == block);
    if function.opcode(terminator) == Opcode::Br {
        edit.step(|edit| {
            let remark = avoid(edit, from, block);
            why!(from, block; "Drop the edge from {from} to {block}",
                "{block} holds only an unreachable, so the edge from {from} is never taken.")
            .and(remark)
        });
    } else if !cases.is_empty() {
        edit.step(|edit| {
            edit.remove_cases(from, &cases);
            why!(from, block, cases = Vec::from_iter(cases.into_iter().map(Value::Const));
                "Drop the cases of {from} that lead to {block}",
                "{block} holds only an unreachable, so the switch in {from} never meets {cases}.")
        });
    }
}

/// The `br` of `from` no longer leads to `block`, whose phis have been told. Returns a remark on what it became.
pub fn avoid(edit: &mut Edit<'_>, from: BlockId, block: BlockId) -> Why {
    let function = edit.function();
    let branch = function.terminator(from);
    let Some((index, to)) = function.successors(from).enumerate().find(|&(_, to)| to != block) else {
        edit.end_at(branch);
        return why!(from; "", "{from} has no other way on, and ends in unreachable.");
    };
    let condition = function.operand(branch, 0);
    let mut builder = Builder::before(edit, branch);
    let known = if index == 0 { condition } else { builder.not("", condition) };
    builder.assume(known);
    builder.jump(to);
    edit.erase(branch);
    let outcome = if index == 0 { "true" } else { "false" };
    why!(from, to, condition, outcome; "",
        "{from} jumps to {to}, and an llvm.assume remembers that {condition} is {outcome}.")
}

/// All in one step, because no edge may unwind to a block without a pad.
fn remove_pad(edit: &mut Edit<'_>, block: BlockId) -> Why {
    let sources = distinct(edit.function().predecessors(block));
    for &from in &sources {
        let terminator = edit.function().terminator(from);
        if edit.function().opcode(terminator) == Opcode::CleanupRet {
            edit.cut_off(terminator);
        } else if unwind_destination(edit.function(), from) == Some(block) {
            let call = edit.remove_unwind_edge(from);
            promise_no_unwinding(edit, call);
        } else {
            remove_handler(edit, from, block);
        }
    }
    edit.delete_dead_block(block);
    why!(block, sources; "Delete the pad {block}",
        "An exception that arrived in {block} would be bound to reach its unreachable. So none comes from \
         {sources}, and the edges go.")
}

fn promise_no_unwinding(edit: &mut Edit<'_>, inst: InstId) {
    let module = edit.module();
    if let Some(call) = edit.function().inst(inst).call()
        && Effects::of(module, edit.function(), inst).throws
    {
        let text = format!("{} nounwind", module.spelled_out(&call.attributes));
        edit.redefine_call(inst, |call| call.attributes = Attributes::written(text.trim_start().into()));
    }
}

/// A `catchswitch` that has no handler left is passed over.
fn remove_handler(edit: &mut Edit<'_>, dispatch: BlockId, handler: BlockId) {
    let switch = edit.function().terminator(dispatch);
    let outer = unwind_destination(edit.function(), dispatch);
    loop {
        let found = edit.function().operands(switch).position(|value| value == Value::Block(handler));
        let Some(index) = found else { break };
        edit.remove_operand(switch, index);
    }
    if edit.function().successors(dispatch).len() > usize::from(outer.is_some()) {
        return;
    }
    for from in edit.function().predecessors(dispatch).collect::<Vec<_>>() {
        edit.redirect_unwinding(from, outer);
    }
    edit.cut_off(switch);
}
