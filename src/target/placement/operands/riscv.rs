//! RISC-V's free operands: inversions with Zbb, and scalars with the vector extension.

use super::{Code, Found, SCALAR_OPERAND};
use crate::ir::{InstId, Opcode, Use};
use crate::target::Machine;

const INVERTING: &str = "invert one operand of a logical operation";

const EITHER_SIDE: &str = "fma fmuladd smin smax umin umax sadd.sat uadd.sat vp.fma vp.fmuladd vp.add vp.mul \
    vp.and vp.or vp.xor vp.fadd vp.fmul vp.icmp vp.fcmp vp.smin vp.smax vp.umin vp.umax vp.sadd.sat \
    vp.uadd.sat vp.sub vp.fsub vp.fdiv";
const RIGHT_SIDE: &str = "ssub.sat usub.sat vp.shl vp.lshr vp.ashr vp.udiv vp.sdiv vp.urem vp.srem \
    vp.ssub.sat vp.usub.sat vp.select";

pub fn free_operands(machine: &Machine, code: Code<'_>, inst: InstId) -> Found {
    let opcode = code.function.opcode(inst);
    let is_vector = code.shape(inst).is_some();
    let can_invert = match opcode {
        Opcode::And if is_vector => machine.has("zvkb") || machine.has("zvbb"),
        Opcode::And | Opcode::Or | Opcode::Xor => !is_vector && (machine.has("zbb") || machine.has("zbkb")),
        _ => false,
    };
    let inversion = |at| match code.repeated_scalar(at) {
        Some([scalar, insertion]) => code.is_not(scalar).then(|| vec![scalar, insertion, at]),
        None => code.is_not(at).then(|| vec![at]),
    };
    if can_invert && let Some(uses) = code.operands(inst).find_map(inversion) {
        return Some((uses, INVERTING));
    }
    if !is_vector || !machine.has("v") || machine.has("no-sink-splat-operands") {
        return None;
    }

    let mut uses = Vec::new();
    for at in code.distinct_operands(inst).filter(|&at| takes_scalar(code, at)) {
        if let Some([scalar, insertion]) =
            code.repeated_scalar(at).filter(|_| code.lane_bits(code.value(at)) > 1)
        {
            // Otherwise the value would be held both as a scalar and as a vector.
            code.function.uses(code.value(at)).all(|other| takes_scalar(code, other)).then_some(())?;
            uses.extend(code.source(scalar, Opcode::FPExt).map(|_| scalar));
            uses.extend([insertion, at]);
        }
    }
    Some((uses, SCALAR_OPERAND))
}

fn takes_scalar(code: Code<'_>, Use { user, index }: Use) -> bool {
    use Opcode::*;
    code.shape(user).is_some()
        && match code.function.opcode(user) {
            Add | Sub | Mul | And | Or | Xor | FAdd | FSub | FMul | FDiv | ICmp | FCmp => true,
            Shl | LShr | AShr | UDiv | SDiv | URem | SRem | Select => index == 1,
            _ => code.calls(user, EITHER_SIDE) && index <= 1 || code.calls(user, RIGHT_SIDE) && index == 1,
        }
}
