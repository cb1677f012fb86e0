//! x86's free operands, all in vectors.

use super::{Code, Found};
use crate::ir::{InstId, Opcode, Use, Value};
use crate::target::Machine;

pub fn free_operands(machine: &Machine, code: Code<'_>, inst: InstId) -> Found {
    code.shape(inst).filter(|&(_, scalable)| !scalable)?;
    let opcode = code.function.opcode(inst);
    let bits = code.lane_bits(Value::Inst(inst));
    if opcode == Opcode::Mul && bits == 64 {
        let halves = code.distinct_operands(inst).filter_map(|at| low_half(machine, code, at));
        return Some((
            halves.flatten().collect(),
            "multiply the low halves of 64-bit lanes in one instruction",
        ));
    }
    let amount = match opcode {
        _ if opcode.is_shift() => Use::new(inst, 1),
        _ if code.calls(inst, "fshl fshr") => code.operands(inst).nth(2)?,
        _ => return None,
    };
    let mut lanes = code.mask(amount)?.into_iter().flatten();
    let is_uniform = lanes.next().is_some_and(|first| lanes.all(|lane| lane == first));
    (is_uniform && machine.prefers_uniform_shifts(bits))
        .then(|| (vec![amount], "shift all lanes by one amount far more cheaply than each by its own"))
}

/// The uses that extend the low 32 bits of each lane, for `pmuldq` or `pmuludq`.
fn low_half(machine: &Machine, code: Code<'_>, at: Use) -> Option<Vec<Use>> {
    let shifted = code.with_constant(at, Opcode::AShr, 32).map(|shift| Use::new(shift, 0));
    match shifted.filter(|&shifted| code.with_constant(shifted, Opcode::Shl, 32).is_some()) {
        Some(shifted) => machine.has("sse4.1").then(|| vec![shifted, at]),
        None => {
            code.with_constant(at, Opcode::And, 0xffff_ffff).filter(|_| machine.has("sse2")).map(|_| vec![at])
        }
    }
}
