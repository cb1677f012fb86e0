//! Arm's free operands: extensions with NEON, and scalars with MVE.

use super::{Code, Found, SCALAR_OPERAND, WIDENING};
use crate::ir::{InstId, Opcode, Use, Value};
use crate::target::Machine;

const EITHER_SIDE: &str = "sadd.sat uadd.sat arm.mve.add.predicated arm.mve.mul.predicated \
    arm.mve.qadd.predicated arm.mve.vhadd arm.mve.hadd.predicated arm.mve.vqdmull arm.mve.vqdmulh \
    arm.mve.qdmulh.predicated arm.mve.vqrdmulh arm.mve.qrdmulh.predicated arm.mve.fma.predicated";
const RIGHT_SIDE: &str =
    "ssub.sat usub.sat arm.mve.sub.predicated arm.mve.qsub.predicated arm.mve.hsub.predicated arm.mve.vhsub";

pub fn free_operands(machine: &Machine, code: Code<'_>, inst: InstId) -> Found {
    code.shape(inst)?;
    if machine.has("neon") {
        let is_sum = matches!(code.function.opcode(inst), Opcode::Add | Opcode::Sub);
        return (is_sum && code.doubled_operands(inst).is_some())
            .then(|| (code.operands(inst).collect(), WIDENING));
    }
    let mut uses = Vec::new();
    for at in code.distinct_operands(inst).filter(|&at| machine.has("mve") && takes_scalar(code, at)) {
        let cast = code.source(at, Opcode::BitCast).map(|cast| Use::new(cast, 0));
        if let Some([_, insertion]) = code.repeated_scalar(cast.unwrap_or(at)) {
            // Otherwise the value would be held both as a scalar and as a vector.
            code.function.uses(code.value(at)).all(|other| takes_scalar(code, other)).then_some(())?;
            uses.extend([Some(insertion), cast, Some(at)].into_iter().flatten());
        }
    }
    Some((uses, SCALAR_OPERAND))
}

fn takes_scalar(code: Code<'_>, Use { user, index }: Use) -> bool {
    use Opcode::*;
    let function = code.function;
    match function.opcode(user) {
        Add | Mul | FAdd | ICmp | FCmp => true,
        Sub | FSub | Shl | LShr | AShr => index == 1,
        // A multiply-and-subtract has no such form.
        FMul => function.only_user(Value::Inst(user)).is_none_or(|next| {
            function.opcode(next) != FSub || function.operand(next, 1) != Value::Inst(user)
        }),
        _ if code.calls(user, "fma") => code.operands(user).take(2).all(|at| code.source(at, FNeg).is_none()),
        _ => code.calls(user, EITHER_SIDE) || code.calls(user, RIGHT_SIDE) && index == 1,
    }
}
