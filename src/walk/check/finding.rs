//! A harm with the pass that did it.

use std::cmp::Ordering;
use std::fmt;

use serde::Serialize;

use super::harm::{FindingKind, Harm, Numbers};
use crate::ir::demangle;
use crate::walk::runs::Runs;

/// One place where a pass harmed a profile. It serialises as a line of `cfgscope check --format json`, and is
/// displayed as a line of `cfgscope check`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Finding {
    function: String,
    /// Its name in the source, if it is mangled.
    demangled: Option<String>,
    step: usize,
    pass: String,
    block: String,
    kind: FindingKind,
    executions: Option<Runs>,
    estimated: bool,
    file: Option<String>,
    line: Option<u32>,
    before: Option<Numbers>,
    after: Option<Numbers>,
    /// No other pass can have done it.
    certain: bool,
    sentence: String,
}

impl Finding {
    /// `passes` are all that the dump leaves under suspicion, and the last is that of `step`.
    pub(super) fn new(harm: Harm, function: &str, step: usize, passes: &[&str]) -> Self {
        let (file, line) = harm.source.unzip();
        Self {
            function: function.into(),
            demangled: demangle(function),
            step,
            pass: passes.join(" or "),
            block: harm.block_name.plain(),
            kind: harm.kind,
            executions: harm.executions,
            estimated: harm.executions.is_some_and(Runs::is_estimated),
            file,
            line,
            before: harm.before,
            after: harm.after,
            // What the dump does not name stands in brackets.
            certain: matches!(passes, [only] if !only.starts_with('(')),
            sentence: harm.sentence,
        }
    }

    /// Without `@`, quotes or escapes.
    pub fn function(&self) -> &str {
        &self.function
    }

    /// Among the steps of the function's [`Walk`](crate::Walk).
    pub fn step(&self) -> usize {
        self.step
    }

    /// As the dump or the pipeline spells it.
    pub fn pass(&self) -> &str {
        &self.pass
    }

    /// Its name after the step, without `%`.
    pub fn block(&self) -> &str {
        &self.block
    }

    pub fn kind(&self) -> FindingKind {
        self.kind
    }

    /// The executions at stake, if the function has an entry count and the print has its weights.
    pub fn executions(&self) -> Option<u64> {
        if let Some(Runs::Counted(count)) = self.executions { Some(count) } else { None }
    }

    pub(super) fn gravest_first(&self, other: &Self) -> Ordering {
        match (self.executions, other.executions) {
            (Some(own), Some(others)) => own.hottest_first(others),
            (own, others) => own.is_none().cmp(&others.is_none()),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { step, pass, sentence, .. } = self;
        if let Some((file, line)) = self.file.as_ref().zip(self.line) {
            write!(f, "{}:{line}: ", file.escape_debug())?;
        }
        let function = self.demangled.clone().unwrap_or_else(|| format!("@{}", self.function.escape_debug()));
        let block = self.block.escape_debug();
        write!(f, "{} by {pass} (step {step}) in {function}, %{block}", self.kind.word())?;
        match self.executions {
            Some(Runs::Counted(1)) => write!(f, ", 1 execution")?,
            Some(runs @ Runs::Counted(_)) => write!(f, ", {runs} executions")?,
            Some(runs) => write!(f, ", an estimated {runs} for each call")?,
            None => {}
        }
        write!(f, ": {sentence}")
    }
}
