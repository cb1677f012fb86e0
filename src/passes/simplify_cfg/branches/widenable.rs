//! For managed runtimes: after a branch that may give up and deoptimise at any time, a later test that gives up
//! can use the same exit, as long as nothing has happened in between.

use crate::analysis::effects::Effects;
use crate::edit::Edit;
use crate::ir::{BlockId, Edge, Function, Opcode, Value};
use crate::passes::simplify_cfg::{State, why};

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let module = edit.module();
    let function = edit.function();
    let Some(from) = function.single_predecessor(block).filter(|&from| is_widenable(function, from)) else {
        return false;
    };
    let exit = function.destination(Edge { from, index: 1 });
    let gives_up = |&edge: &Edge| {
        let to = function.destination(edge);
        let last = function.code_upwards(to).next();
        to != exit && last.is_some_and(|last| function.calls_intrinsic(last, "experimental.deoptimize"))
    };
    let Some(edge) = [1, 0].map(|index| Edge { from: block, index }).into_iter().find(gives_up) else {
        return false;
    };
    if function.phis(exit).next().is_some()
        || function.successors(exit).len() > 0
        || function.insts(block).any(|inst| Effects::of(module, function, inst).has_side_effects())
    {
        return false;
    }
    let old = function.destination(edge);
    edit.step(|edit| {
        edit.remove_predecessor(old, block);
        edit.set_destination(edge, exit);
        why!(from, block, old, exit; "Let {block} give up through {exit}",
            "The widenable branch in {from} may go to {exit} at any time, and {block} has no effect. So \
             {block} can go there too, in place of deoptimising in {old}.")
    });
    true
}

fn is_widenable(function: &Function, block: BlockId) -> bool {
    let is_marker = |value: Value| {
        function.has_one_use(value)
            && value
                .as_inst()
                .is_some_and(|call| function.calls_intrinsic(call, "experimental.widenable.condition"))
    };
    function.branch_condition(block).filter(|&it| function.has_one_use(it)).is_some_and(|condition| {
        let both = function.defined_by(condition, Opcode::And);
        is_marker(condition) || both.is_some_and(|both| function.operands(both).any(is_marker))
    })
}
