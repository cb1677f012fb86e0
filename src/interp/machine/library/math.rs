//! `<math.h>`. A call's types say which of `sin`, `sinf` and `sinl` it is.

use rustc_apfloat::Round;

use super::{Builtin, Machine};
use crate::interp::code::Call;
use crate::interp::machine::Flow;
use crate::interp::number::{FloatOp, Format, Input, Operation, Scalar, Words};
use crate::interp::stop::{Go, Stop, unsupported};

pub fn find(name: &str) -> Option<Builtin> {
    for_double(name).or_else(|| for_double(name.strip_suffix(['f', 'l'])?))
}

fn for_double(name: &str) -> Option<Builtin> {
    Some(Builtin::Typed(match name {
        "frexp" => |m, call| {
            let exponent = m.compute(FloatOp::Exponent, call, Some(Scalar::int(32)))?;
            m.memory.store(m.last_argument()?, 4, exponent[0])?;
            m.math(FloatOp::Fraction, call)
        },
        "modf" => |m, call| {
            let whole = m.compute(FloatOp::Round(Round::TowardZero), call, None)?;
            let address = m.last_argument()?;
            let ty = call.arguments.first().ok_or_else(odd_call)?.ty;
            let shape = m.program.shapes.of(&m.program.module, ty)?;
            if shape.words != whole.len() {
                return Err(odd_call());
            }
            shape.store(&mut m.memory, address, &whole)?;
            m.math(FloatOp::Library(|x, _| libm::modf(x).0), call)
        },
        "remquo" => |m, call| {
            let quotient = m.compute_int(|x, y| libm::remquo(x, y).1.into(), call)?;
            m.memory.store(m.last_argument()?, 4, quotient)?;
            m.math(FloatOp::Library(libm::remainder), call)
        },
        "ilogb" => |m, call| m.compute_int(|x, _| libm::ilogb(x).into(), call).map(Flow::Value),
        "nan" => |m, call| {
            let format = call.result_lanes.and_then(|lanes| lanes.scalar.format).ok_or_else(odd_call)?;
            Ok(m.give(&format.round_double(f64::NAN)))
        },
        _ => return FloatOp::named(name).map(Builtin::Math),
    }))
}

pub fn odd_call() -> Box<Stop> {
    unsupported("this way of calling a function of the C library")
}

impl Machine {
    pub fn math(&mut self, op: FloatOp, call: &Call) -> Go<Flow> {
        let result = self.compute(op, call, None)?;
        Ok(self.give(&result))
    }

    /// From the call's arguments, and of its own type unless another is given.
    fn compute(&self, op: FloatOp, call: &Call, result: Option<Scalar>) -> Go<Words> {
        let mut inputs = [Input::NONE; 3];
        let mut rest = &self.passed[..];
        for (input, argument) in inputs.iter_mut().zip(&call.arguments) {
            let scalar = argument.lanes.ok_or_else(odd_call)?.scalar;
            *input = Input { words: rest.get(..scalar.words()).ok_or_else(odd_call)?, scalar };
            rest = &rest[argument.words.len()..];
        }
        let result = result.or(call.result_lanes.map(|lanes| lanes.scalar)).ok_or_else(odd_call)?;
        Operation::Float(op).apply(&inputs, result)
    }

    /// `function` gives an `int` as a `double`.
    fn compute_int(&self, function: fn(f64, f64) -> f64, call: &Call) -> Go<u64> {
        let double = Scalar::float(Format::Double);
        Ok(f64::from_bits(self.compute(FloatOp::Library(function), call, Some(double))?[0]) as i32 as u64)
    }

    fn last_argument(&self) -> Go<u64> {
        self.passed.last().copied().ok_or_else(odd_call)
    }
}
