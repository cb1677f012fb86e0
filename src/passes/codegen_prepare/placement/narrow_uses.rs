//! If a value and its extension both leave their block, lets the wide one serve for both.

use super::copies::put_first;
use crate::edit::Edit;
use crate::ir::{InstId, Instruction, Opcode, Use, Value};
use crate::passes::codegen_prepare::{State, why};

pub fn serve_from(edit: &mut Edit<'_>, state: &mut State, extension: InstId) -> bool {
    let function = edit.function();
    let home = function.block_of(extension);
    let source = function.operand(extension, 0);
    let narrow = function.type_of(source);
    let wide = function.inst(extension).ty;
    let elsewhere = |value| function.uses(value).filter(|at: &Use| function.block_of(at.user) != home);
    // These would need the truncation at an awkward place, or reload a spilled value.
    let is_awkward = |at: Use| {
        let opcode = function.opcode(at.user);
        opcode.is_pad() || matches!(opcode, Opcode::Phi | Opcode::Load | Opcode::Store)
    };
    if source.as_inst().is_none_or(|source| function.block_of(source) != home)
        || !state.machine.is_truncation_free(edit.module(), wide, narrow)
        || elsewhere(Value::Inst(extension)).next().is_none()
        || elsewhere(source).next().is_none()
        || elsewhere(source).any(is_awkward)
    {
        return false;
    }
    let mut uses: Vec<_> = elsewhere(source).collect();
    // LLVM takes one use in each round, because its walk of the uses follows the first one that it changes.
    if !state.is_hurried {
        uses.truncate(1);
    }
    let target = state.machine.arch.name();
    edit.step(|edit| {
        for &at in &uses {
            let block = edit.function().block_of_use(at);
            let trunc = Instruction::new(Opcode::Trunc, narrow);
            let trunc = put_first(edit, block, trunc, &[Value::Inst(extension)]);
            state.inserted.insert(trunc);
            edit.set_operand(at, Value::Inst(trunc));
        }
        why!(source, extension, target, users = uses.iter().map(|at| at.user).collect::<Vec<_>>();
            "Take {source} from {extension}",
            "{source} and {extension} both leave their block, in two registers. Truncating is free on \
             {target}, so the wide one can serve {users} too.")
    });
    true
}
