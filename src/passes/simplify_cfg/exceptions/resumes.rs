//! A landing pad that only passes the exception on does what happens without one. Its invokes become calls.

use crate::edit::Edit;
use crate::edit::graph::distinct;
use crate::ir::{BlockId, Function, Opcode, Value};
use crate::passes::cleanup::delete_orphan;
use crate::passes::simplify_cfg::{State, why};

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let function = edit.function();
    let resume = function.terminator(block);
    if function.opcode(resume) != Opcode::Resume || !cleans_up_nothing(function, block) {
        return false;
    }
    let exception = function.operand(resume, 0);
    let is_idle_pad = |value: Value, pad: BlockId| {
        function.defined_by(value, Opcode::LandingPad).is_some_and(|inst| function.pad(pad) == Some(inst))
            && cleans_up_nothing(function, pad)
            && (pad == block || function.successors(pad).all(|to| to == block))
    };
    let entries = match function.phi_of(block, exception) {
        Some(phi) => function.incoming(phi).collect(),
        None => vec![(exception, block)],
    };
    let pads =
        distinct(entries.into_iter().filter(|&(value, pad)| is_idle_pad(value, pad)).map(|entry| entry.1));
    for &pad in &pads {
        edit.step(|edit| {
            let sources: Vec<_> = edit.function().predecessors(pad).collect();
            for &from in &sources {
                edit.remove_unwind_edge(from);
            }
            for to in edit.function().successors(pad).collect::<Vec<_>>() {
                edit.remove_phi_source(to, pad);
            }
            edit.end_at(edit.function().terminator(pad));
            why!(pad, sources; "Call without the landing pad {pad}",
                "{pad} cleans nothing up, and only lets the exception go on. So a plain call will do in \
                 {sources}.")
        });
    }
    if !pads.is_empty() && edit.function().predecessors(block).next().is_none() {
        delete_orphan(edit, block);
    }
    !pads.is_empty()
}

/// Between its pad and its terminator, `block` at most ends the lifetimes of variables.
pub(super) fn cleans_up_nothing(function: &Function, block: BlockId) -> bool {
    function.code_upwards(block).all(|inst| {
        let opcode = function.opcode(inst);
        opcode == Opcode::Phi || opcode.is_pad() || function.calls_intrinsic(inst, "lifetime.end")
    })
}
