//! Why a run cannot go on.

use serde::Serialize;

use crate::ir::demangle;

/// What stopped a run before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum StopKind {
    /// `abort`, a failed `assert`, `llvm.trap`, or an exception that nothing catches.
    Abort,
    UnknownExternal,
    DivisionByZero,
    BadAccess,
    /// Other behaviour that LLVM leaves undefined, such as reaching `unreachable`.
    Undefined,
    /// IR that the interpreter cannot run, such as inline assembly.
    Unsupported,
    OutOfFuel,
    OutOfStack,
    OutOfMemory,
    /// The user asked for it.
    Interrupted,
}

#[derive(Clone, Debug)]
pub struct Stop {
    pub kind: StopKind,
    pub cause: String,
}

/// Boxed, so that going on costs little.
pub type Go<T = ()> = Result<T, Box<Stop>>;

impl StopKind {
    #[cold]
    pub(crate) fn because(self, cause: impl Into<String>) -> Box<Stop> {
        Box::new(Stop { kind: self, cause: cause.into() })
    }
}

/// Adds what a C++ symbol stands for, because its user never wrote that name.
pub fn unknown_external(cause: String, symbol: &str) -> Box<Stop> {
    const STREAMS: [&str; 7] = ["stream", "ios_base", "basic_ios", "::cin", "::cout", "::cerr", "::clog"];
    StopKind::UnknownExternal.because(match demangle(symbol) {
        Some(name) if name.starts_with("std::") && STREAMS.iter().any(|part| name.contains(part)) => {
            format!("the interpreter has no C++ streams, so use printf and scanf from <cstdio>: {cause}")
        }
        Some(name) => format!("{cause}; it is {name}"),
        None => cause,
    })
}

pub fn unsupported(what: impl std::fmt::Display) -> Box<Stop> {
    StopKind::Unsupported.because(format!("the interpreter does not support {what}"))
}
