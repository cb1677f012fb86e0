//! `<math.h>`

use super::Builtin;
use crate::interp::number::FloatOp;

pub fn find(name: &str) -> Option<Builtin> {
    Some(match name {
        "frexp" => Builtin::Simple(|m, [x, result, ..]| {
            let (fraction, exponent) = libm::frexp(f64::from_bits(x));
            m.memory.store(result, 4, exponent as u64).map(|()| fraction.to_bits())
        }),
        "modf" => Builtin::Simple(|m, [x, result, ..]| {
            let (fraction, whole) = libm::modf(f64::from_bits(x));
            m.memory.store(result, 8, whole.to_bits()).map(|()| fraction.to_bits())
        }),
        _ => Builtin::Math(FloatOp::named(name).or_else(|| FloatOp::named(name.strip_suffix(['f', 'l'])?))?),
    })
}
