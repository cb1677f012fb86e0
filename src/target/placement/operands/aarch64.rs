//! AArch64's free operands: extensions, halves and single lanes of vectors, and SVE's vector length.

use super::{Code, Found, LANE_OPERAND, WIDENING};
use crate::ir::{InstId, Opcode, Use, Value};
use crate::target::Machine;

const BY_LANE: &str = "fma fmuladd aarch64.neon.smull aarch64.neon.umull aarch64.neon.sqdmull \
    aarch64.neon.sqdmulh aarch64.neon.sqrdmulh";
const ON_HALVES: &str = "aarch64.neon.smull aarch64.neon.umull aarch64.neon.pmull";

pub fn free_operands(machine: &Machine, code: Code<'_>, inst: InstId) -> Found {
    use Opcode::*;
    let opcode = code.function.opcode(inst);
    if matches!(opcode, GetElementPtr | Add | Sub)
        && let Some(uses) = code.operands(inst).find_map(|at| vector_length(code, at))
    {
        return Some((uses, "add a multiple of the vector length in one instruction"));
    }
    let (_, scalable) = code.shape(inst)?;
    let factors: Vec<_> = code.operands(inst).take(2).collect();
    let types = &code.module.types;
    let lacks_halves =
        types.text(types.scalar(code.function.inst(inst).ty)) == "half" && !machine.has("fullfp16");
    let takes_lane = match opcode {
        Add | Sub => {
            let inner = code.doubled_operands(inst)?.map(|extension| Use::new(extension, 0));
            let halves = inner.into_iter().filter(|_| are_same_half(code, &inner));
            return Some((halves.chain(factors).collect(), WIDENING));
        }
        Mul => match widened_factors(code, inst) {
            Some(uses) => return Some((uses, WIDENING)),
            None => has_lane_form(code, Value::Inst(inst)),
        },
        FMul => !scalable && !lacks_halves,
        _ if code.calls(inst, ON_HALVES) && are_same_half(code, &factors) => {
            return Some((factors, "multiply the upper or the lower halves of two registers"));
        }
        _ => code.calls(inst, BY_LANE) && !lacks_halves,
    };
    takes_lane.then(|| (factors.into_iter().filter(|&at| code.is_repeated_lane(at)).collect(), LANE_OPERAND))
}

/// The uses that make this operand `vscale` times a constant.
fn vector_length(code: Code<'_>, at: Use) -> Option<Vec<Use>> {
    let is_vscale = |at| code.value(at).as_inst().is_some_and(|call| code.calls(call, "vscale"));
    if is_vscale(at) {
        return Some(vec![at]);
    }
    let product = code.source(at, Opcode::Shl).or(code.source(at, Opcode::Mul))?;
    code.function.int_value(code.function.operand(product, 1))?;
    let factor = Use::new(product, 0);
    let narrow = code.source(factor, Opcode::ZExt).map(|extension| Use::new(extension, 0));
    is_vscale(narrow.unwrap_or(factor)).then(|| narrow.into_iter().chain([factor, at]).collect())
}

fn has_lane_form(code: Code<'_>, vector: Value) -> bool {
    let is_fixed =
        code.module.types.shape(code.function.type_of(vector)).is_some_and(|(_, scalable)| !scalable);
    is_fixed && matches!(code.lane_bits(vector), 16 | 32)
}

/// The uses that extend both factors in the same way, for `smull` or `umull`.
fn widened_factors(code: Code<'_>, product: InstId) -> Option<Vec<Use>> {
    let widened = |at: Use| {
        if let Some(extension) = code.extension(at) {
            let inner = Use::new(extension, 0);
            let lane =
                (code.is_repeated_lane(inner) && has_lane_form(code, code.value(inner))).then_some(inner);
            return Some((extension, lane.into_iter().chain([at]).collect()));
        }
        let vector = Use::new(code.source(at, Opcode::ShuffleVector)?, 0);
        match code.extension(vector).filter(|_| code.is_repeated_lane(at)) {
            Some(extension) => Some((extension, vec![vector, at])),
            None => {
                let [scalar, _] = code.repeated_scalar(at)?;
                Some((code.extension(scalar)?, vec![scalar, vector, at]))
            }
        }
    };
    let mut factors = code.distinct_operands(product).map(widened);
    let ((one, left), (other, right)): ((InstId, Vec<Use>), _) = (factors.next()??, factors.next()??);
    (code.function.opcode(one) == code.function.opcode(other)).then(|| [left, right].concat())
}

/// Whether the operands are all the lower halves of vectors, or all the upper halves.
fn are_same_half(code: Code<'_>, operands: &[Use]) -> bool {
    let start = |&at: &Use| {
        let shuffle = code.source(at, Opcode::ShuffleVector)?;
        let mask = code.mask(at)?;
        let whole = code.module.types.shape(code.function.type_of(code.function.operand(shuffle, 0)));
        let half = mask.len() as i128;
        let first = mask[0]?;
        let is_run = (first..).zip(&mask).all(|(wanted, &lane)| lane == Some(wanted));
        (whole == Some((2 * half as u64, false)) && is_run && (first == 0 || first == half)).then_some(first)
    };
    operands.first().and_then(start).is_some_and(|first| operands.iter().all(|at| start(at) == Some(first)))
}
