//! A row of a table of hot spots.

use serde::Serialize;

use crate::walk::runs::Runs;

/// What a table of [`Hot`](super::Hot) ranks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum HotTable {
    #[default]
    Lines,
    Functions,
    Loops,
    Branches,
}

/// A line, a function, a loop or a branch. It serialises as a line of `cfgscope hot --format json`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct HotSpot {
    pub(super) file: Option<String>,
    pub(super) line: Option<u32>,
    pub(super) count: Runs,
    pub(super) estimated: bool,
    /// A heuristic has a part in the count.
    pub(super) guessed: bool,
    /// The file is none of the user's own.
    pub(super) library: bool,
    pub(super) function: String,
    /// The function's name in the source, if it is mangled.
    pub(super) demangled: Option<String>,
    pub(super) block: String,
    pub(super) step: usize,
    #[serde(flatten)]
    // Spelled out, or it would be an interface, which cannot extend a union.
    #[cfg_attr(feature = "web", tsify(type = "HotDetail"))]
    pub(super) detail: HotDetail,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(tag = "by", rename_all = "lowercase")]
pub enum HotDetail {
    Line,
    /// Its count is of the instructions that it runs itself.
    Function {
        calls: Option<Runs>,
    },
    /// Its count is its header's.
    Loop {
        entries: Runs,
        trips: Option<f64>,
        depth: usize,
    },
    /// `bias` is the share of its likeliest destination, `to`.
    Branch {
        to: String,
        bias: f64,
        disagrees: Option<Disagreement>,
    },
}

/// A hint or a heuristic that favours another destination than the counts do.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Disagreement {
    pub rule: &'static str,
    pub to: String,
    pub probability: f64,
}

impl HotSpot {
    /// Without `@`, quotes or escapes. For a line, the function with its hottest copy.
    pub fn function(&self) -> &str {
        &self.function
    }

    /// A loop's header, a branch's block, or the hottest block of a line or a function; without `%`.
    pub fn block(&self) -> &str {
        &self.block
    }

    /// The file and the line, if the IR has line tables.
    pub fn source(&self) -> Option<(&str, u32)> {
        self.file.as_deref().zip(self.line)
    }

    pub(crate) fn is_in_library(&self) -> bool {
        self.library
    }

    /// How often it ran or, for a function, how many instructions it ran. Nothing without an entry count.
    pub fn count(&self) -> Option<u64> {
        if let Runs::Counted(count) = self.count { Some(count) } else { None }
    }

    /// Without an entry count, the same for each call of its function.
    pub fn estimate(&self) -> Option<f64> {
        if let Runs::Estimated(frequency) = self.count { Some(frequency) } else { None }
    }
}
