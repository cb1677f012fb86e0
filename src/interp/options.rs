//! What a run is asked to do.

use crate::limits;

/// What to run, and within which limits.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// The function to call.
    pub entry: String,
    /// One for each parameter, as a user types it. For `main(int, char **)`, the words of the command line.
    pub arguments: Vec<String>,
    /// All of standard input.
    pub input: Vec<u8>,
    /// About one for each instruction.
    pub fuel: u64,
    /// In bytes, for frames and `alloca`.
    pub stack: u64,
    /// In bytes, for globals, the heap, `alloca`, and output that has not been taken.
    pub memory: u64,
    /// `argv[0]`. Without a `source_filename`, the profile also knows static functions by it.
    pub input_name: String,
    /// The index of the function whose path is recorded, and the most steps that are kept.
    pub(crate) watched: Option<usize>,
    pub(crate) path_limit: usize,
}

impl Default for RunOptions {
    fn default() -> Self {
        Self {
            entry: "main".into(),
            arguments: Vec::new(),
            input: Vec::new(),
            fuel: limits::FUEL,
            stack: limits::STACK_BYTES,
            memory: limits::MEMORY_BYTES,
            input_name: "<stdin>".into(),
            watched: None,
            path_limit: 100_000,
        }
    }
}
