//! Turns `scmp` or `ucmp` into a subtraction, if its operands are never more than one apart.

use super::Rewriter;
use crate::analysis::value::fold::foldable_width;
use crate::ir::{Flag, InstId, Opcode, Predicate};
use crate::passes::why::why;

pub fn subtract(rewriter: &mut Rewriter<'_, '_>, call: InstId) -> Option<()> {
    let function = rewriter.edit.function();
    let is_signed = function.calls_intrinsic(call, "scmp");
    if !is_signed && !function.calls_intrinsic(call, "ucmp") {
        return None;
    }
    let (left, right) = (rewriter.range(call, 0)?, rewriter.range(call, 1)?);
    let at_most = if is_signed { Predicate::Sle } else { Predicate::Ule };
    let are_close = right.offset(-1).always(at_most, left) && left.always(at_most, right.offset(1));
    if left.bits() == 1 || left.bits() != right.bits() || !are_close {
        return None;
    }
    let operands = [0, 1].map(|index| function.operand(call, index));
    let (ty, result_type) = (function.type_of(operands[0]), function.inst(call).ty);
    let is_wider = foldable_width(&rewriter.edit.module().types, result_type)? > left.bits();
    let name = function.inst(call).name_text().to_owned();
    let premises = rewriter.premises(call);
    rewriter.forget(call);
    rewriter.edit.step(|edit| {
        let mut result = edit.compute_before(call, &name, Opcode::Sub, ty, &operands);
        if let Some(difference) = result.as_inst().filter(|_| is_signed) {
            edit.redefine(difference, |inst| inst.flags.known |= Flag::NSW);
        }
        if ty != result_type {
            let cast = if is_wider { Opcode::SExt } else { Opcode::Trunc };
            result = edit.compute_before(call, "", cast, result_type, &[result]);
        }
        edit.replace(call, result);
        why!(call, result, premises; "Subtract for {call}",
            "Since {premises}, their difference {result} is -1, 0 or 1, just as the comparison {call} would \
             be.")
    });
    Some(())
}
