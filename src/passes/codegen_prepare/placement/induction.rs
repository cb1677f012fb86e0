//! Recognises a loop counter and the instruction that steps it.

use crate::analysis::LoopNest;
use crate::ir::{Detail, Function, InstId, Opcode, Value};

/// If `phi` is a counter of the loop that it heads: what gives its next value, and the step if it is an integer.
pub fn increment_of(function: &Function, loops: &LoopNest, phi: InstId) -> Option<(InstId, Option<i128>)> {
    let id = loops.headed_by(function.block_of(phi)?)?;
    let mut from_latches = function.incoming(phi).filter(|&(_, from)| loops.contains(id, from));
    let increment = from_latches.next().filter(|_| from_latches.next().is_none())?.0.as_inst()?;
    let (counter, step) = as_step(function, increment)?;
    (counter == phi && loops.innermost(function.block_of(increment)?) == Some(id))
        .then_some((increment, step))
}

/// The phi that `inst` would step, if that turns out to be a loop counter. This needs no loops.
pub fn stepped_phi(function: &Function, inst: InstId) -> Option<InstId> {
    as_step(function, inst).map(|(counter, _)| counter).filter(|&phi| function.opcode(phi) == Opcode::Phi)
}

pub fn is_increment(function: &Function, loops: &LoopNest, inst: InstId) -> bool {
    let found = stepped_phi(function, inst).and_then(|phi| increment_of(function, loops, phi));
    found.is_some_and(|(increment, _)| increment == inst)
}

/// Reads `inst` as an instruction plus or minus a constant, also through an overflow intrinsic.
fn as_step(function: &Function, inst: InstId) -> Option<(InstId, Option<i128>)> {
    let (operation, is_down) = match (function.opcode(inst), &function.inst(inst).detail) {
        (Opcode::Add, _) => (inst, false),
        (Opcode::Sub, _) => (inst, true),
        (Opcode::ExtractValue, Detail::Indices(path)) if path[..] == [0] => {
            let call = function.operand(inst, 0).as_inst()?;
            let is_down = function.calls_intrinsic(call, "usub.with.overflow");
            (is_down || function.calls_intrinsic(call, "uadd.with.overflow")).then_some((call, is_down))?
        }
        _ => return None,
    };
    let mut operands = function.operands(operation);
    let (Value::Inst(counter), step @ Value::Const(_)) = (operands.next()?, operands.next()?) else {
        return None;
    };
    Some((counter, function.int_value(step).map(|step| if is_down { step.wrapping_neg() } else { step })))
}
