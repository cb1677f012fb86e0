//! A place in the source, apart from any module.

use crate::ir::{Frame, Module};

/// A print names no function in a place, and the dump may have no IR that does.
pub const UNKNOWN_FUNCTION: &str = "an inlined function";

#[derive(Clone, Default)]
pub struct File {
    pub name: String,
    pub directory: String,
    pub checksum: Option<String>,
}

#[derive(Clone)]
pub struct Place {
    pub file: File,
    pub line: u32,
    pub column: Option<u32>,
    pub function: String,
}

impl Place {
    pub fn of(module: &Module, frame: &Frame<'_>) -> Self {
        let Frame { file, line, column, .. } = *frame;
        let file = File {
            name: file.name(),
            directory: file.directory(),
            checksum: file.checksum().map(String::from),
        };
        Self { file, line, column, function: module.function_of(frame) }
    }
}
