//! What the user is told when input is refused.

use std::fmt;

use serde::Serialize;

/// Why a request was refused. Its `Display` form shows the source line with a caret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify), tsify(rename = "CoreError"))]
#[non_exhaustive]
pub struct Error {
    pub cause: String,
    /// Absent when the fault is not in the IR, such as an unknown pass.
    pub location: Option<Location>,
}

/// A place in the IR text. Lines and columns count from 1; columns count characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Location {
    pub line: usize,
    pub column: usize,
    /// The source line (a window of it, if it is long) above a line with a caret.
    pub excerpt: String,
}

impl Error {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), location: None }
    }

    /// For use inside a sentence: the line, if there is one, and the cause.
    pub(crate) fn brief(&self) -> String {
        match &self.location {
            Some(at) => format!("line {}: {}", at.line, self.cause),
            None => self.cause.clone(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.location {
            Some(at) => write!(f, "{}:{}: error: {}\n{}", at.line, at.column, self.cause, at.excerpt),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Error {}

/// An error whose place is still a byte offset.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub offset: usize,
    pub cause: String,
}

impl Fault {
    pub fn new(offset: usize, cause: impl Into<String>) -> Self {
        Self { offset, cause: cause.into() }
    }

    pub fn locate(self, source: &str) -> Error {
        const CONTEXT: usize = 100;
        let (before, after) = source.split_at(self.offset);
        let head = before.rsplit('\n').next().unwrap_or_default();
        let tail = after.split('\n').next().unwrap_or_default();
        let column = head.chars().count() + 1;
        let hidden = (column - 1).saturating_sub(CONTEXT);
        let shown = head.chars().skip(hidden).chain(tail.chars().take(CONTEXT));
        let shown: String = shown.map(|c| if c.is_control() { ' ' } else { c }).collect();
        let excerpt = format!("{shown}\n{}^", " ".repeat(column - 1 - hidden));
        let line = before.matches('\n').count() + 1;
        Error { cause: self.cause, location: Some(Location { line, column, excerpt }) }
    }
}
