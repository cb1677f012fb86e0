//! Why a run cannot go on.

use serde::Serialize;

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

pub fn unsupported(what: impl std::fmt::Display) -> Box<Stop> {
    StopKind::Unsupported.because(format!("the interpreter does not support {what}"))
}
