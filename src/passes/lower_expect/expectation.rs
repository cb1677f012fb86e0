//! What a call of `llvm.expect` says, and the weights that follow from it.

use crate::edit::{Entry, Ledger};
use crate::ir::{ConstantKind, Function, InstId, Opcode, Value};

const LIKELY: u32 = 2000;
const UNLIKELY: u32 = 1;
/// A probability from 0 to 1 becomes a weight from 1 to `i32::MAX`.
const SCALE: f64 = (i32::MAX - 1) as f64;

#[derive(Clone, Copy)]
pub struct Expectation {
    pub call: InstId,
    pub argument: Value,
    /// What the argument is expected to be.
    pub constant: Value,
    pub value: i128,
    /// Given by `llvm.expect.with.probability`.
    pub probability: Option<f64>,
}

impl Expectation {
    pub fn of(function: &Function, value: Value) -> Option<Self> {
        let call = function
            .defined_by(value, Opcode::Call)
            .filter(|&call| function.calls_intrinsic(call, "expect"))?;
        let mut arguments = function.operands(call);
        let argument = arguments.next()?;
        let constant = arguments.next()?;
        let probability = match function.constant(arguments.next()?)?.kind {
            ConstantKind::Float(bits) => Some(f64::from_bits(bits).clamp(0.0, 1.0)),
            _ => None,
        };
        Some(Self { call, argument, constant, value: function.int_value(constant)?, probability })
    }

    /// Of the expected one among `count` outcomes, and of each other.
    fn expected_and_other(self, count: usize) -> (u32, u32) {
        let weight = |probability: f64| (probability * SCALE + 1.0).ceil() as u32;
        self.probability.map_or((LIKELY, UNLIKELY), |p| (weight(p), weight((1.0 - p) / (count - 1) as f64)))
    }

    pub fn weights(self, count: usize, favourite: usize) -> Vec<u32> {
        let (expected, other) = self.expected_and_other(count);
        (0..count).map(|index| if index == favourite { expected } else { other }).collect()
    }

    pub fn ledger(self, count: usize) -> Ledger {
        let (expected, other) = self.expected_and_other(count);
        let mut rows = vec![Entry::words("The expected outcome", expected)];
        if count > 1 {
            rows.push(Entry::words("Each other outcome", other));
        }
        let note = match self.probability {
            Some(p) => format!(
                "The expected outcome has probability {p}, and the others share the rest. A weight is \
                 ⌈probability × {SCALE} + 1⌉."
            ),
            None => "Without a stated probability, LLVM always uses these two.".into(),
        };
        Ledger { title: "The weights".into(), rows, note, ..Ledger::default() }
    }
}
