//! The ways to measure one file.
//!
//! Each returns an error if LLVM has no answer, which skips the file. A failure of cfgscope's is a miss.

mod drawing;
mod explained;
mod geometry;
mod machine;
mod printer;
mod programs;
mod round_trip;
mod transform;

use super::checks::{Check, Method};
use super::tally::Tally;
use super::trial::Trial;
use crate::comparison::Strictness;

pub fn measure(trial: &mut Trial, check: &Check) -> Tally {
    let strictness = trial.setup.strictness;
    let result = match check.method {
        Method::RoundTrip => round_trip::measure(trial),
        Method::Printer => printer::measure(trial, check.passes),
        Method::Transform | Method::Instrumentation => {
            transform::measure(trial, check.passes, strictness, None)
        }
        Method::ProfileUse(format) => transform::measure(trial, check.passes, strictness, Some(format)),
        Method::Shape => transform::measure(trial, check.passes, Strictness::Shape, None),
        Method::Explained => explained::measure(trial),
        Method::Behaviour => programs::behaviour(trial),
        Method::Interpreter => programs::interpreter(trial),
        Method::Machine => machine::measure(trial),
        Method::Drawing => drawing::measure(trial),
    };
    result.unwrap_or_else(|error| Tally::skip(trial.file(), format!("{error:#}")))
}
