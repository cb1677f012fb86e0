//! After a call that always returns one global's address, uses the result, which is in a register already.

use std::iter::successors;

use crate::edit::Edit;
use crate::ir::{Constant, InstId, Module, Name, Opcode, Type, Types, Use, Value};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "uniform-returns", hook: Hook::Inst(|opcode| opcode == Opcode::Call, run) };

fn run(edit: &mut Edit<'_>, _: &mut State, call: InstId) -> bool {
    let module = edit.module();
    let function = edit.function();
    let is_suited = function.inst(call).ty == Types::PTR && module.call_matches_callee(function, call);
    let Some(callee) = function.callee(call).filter(|_| is_suited) else { return false };
    let Some(global) = returned_variable(module, callee) else { return false };

    let is_global = |value| function.constant(value).and_then(Constant::global) == Some(global);
    // An intrinsic, such as `threadlocal.address`, may need the global itself.
    let later = successors(function.next_inst(call), |&inst| function.next_inst(inst))
        .filter(|&inst| !function.calls_intrinsic(inst, "threadlocal"));
    let slots =
        later.flat_map(|inst| (0..function.operands(inst).len()).map(move |index| Use::new(inst, index)));
    let uses: Vec<_> = slots.filter(|at| is_global(function.operand(at.user, at.index as usize))).collect();
    let Some(global) = uses.first().map(|at| function.operand(at.user, at.index as usize)) else {
        return false;
    };
    edit.step(|edit| {
        for &at in &uses {
            edit.set_operand(at, Value::Inst(call));
        }
        why!(call, global; "Use {call} for {global}",
            "The function that {call} calls always returns {global}, so the rest of the block need not \
             load that address again.")
    });
    true
}

fn returned_variable<'m>(module: &'m Module, callee: &Name) -> Option<&'m Name> {
    let name = module.returned_global(callee)?;
    let is_variable = !matches!(module.types.get(module.global(name)?.value_type), Type::Function { .. });
    is_variable.then_some(name)
}
