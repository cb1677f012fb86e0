//! Freezes a compare's operand instead of its result, so that a branch can use the compare directly.

use crate::edit::Edit;
use crate::ir::{ConstantKind, Flag, InstId, Opcode, Use, Value};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "freezes", hook: Hook::Inst(|opcode| opcode == Opcode::Freeze, run) };

fn run(edit: &mut Edit<'_>, _: &mut State, freeze: InstId) -> bool {
    let function = edit.function();
    let result = function.operand(freeze, 0);
    let Some(compare) = result.as_inst().filter(|_| function.has_one_use(result)) else { return false };
    let inst = function.inst(compare);
    // A fast-math flag can make poison of frozen operands.
    if inst.opcode != Opcode::ICmp && (inst.opcode != Opcode::FCmp || !inst.flags.is_empty()) {
        return false;
    }
    let is_plain = |index| {
        use ConstantKind::{Float, Int, Null, WideInt};
        let constant = function.constant(function.operand(compare, index));
        constant.is_some_and(|constant| matches!(constant.kind, Int(_) | WideInt | Float(_) | Null))
    };
    let variable = match [0, 1].map(is_plain) {
        [false, false] => return false,
        plain => plain.iter().position(|is_plain| !is_plain),
    };
    edit.step(|edit| {
        let name = edit.function().inst(freeze).name_text().to_owned();
        edit.replace(freeze, Value::Inst(compare));
        // `samesign` can too.
        edit.drop_flags(compare, Flag::POISON_GENERATING);
        let Some(index) = variable else {
            return why!(freeze, compare; "Drop the freeze {freeze}", "{compare} compares two constants.");
        };
        let operand = edit.function().operand(compare, index);
        let ty = edit.function().type_of(operand);
        let frozen = edit.compute_before(compare, &name, Opcode::Freeze, ty, &[operand]);
        edit.set_operand(Use::new(compare, index), frozen);
        why!(compare, operand; "Move a freeze through {compare}",
            "A freeze between {compare} and its user would force the flags into a register. \
             Freezing {operand} does as well, since the other operand is a constant.")
    });
    true
}
