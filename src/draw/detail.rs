//! How much each box of a picture says.

use rustc_hash::FxHashMap;

use crate::graph::BlockId;

/// The widest that code is ever set.
pub const ALL_COLUMNS: usize = 56;

#[derive(Clone)]
pub struct Detail {
    pub usual: Rendering,
    pub exceptions: FxHashMap<BlockId, Rendering>,
    /// Rows are as close as they can be.
    pub is_tight: bool,
    /// Labels give no more than a probability.
    pub is_shape: bool,
    /// Boxes give their source lines.
    pub has_lines: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Rendering {
    pub code: Code,
    pub columns: usize,
    /// On the edges that leave the block.
    pub has_labels: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Code {
    None,
    Excerpt(Excerpt),
    All,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Excerpt {
    /// The most marked instructions.
    pub marked: usize,
    /// Instructions around each of them.
    pub context: usize,
    /// The most rows of one instruction.
    pub rows: usize,
    /// A row says how many instructions are left out.
    pub counts_gaps: bool,
}

impl Rendering {
    pub const FULL: Self = Self { code: Code::All, columns: ALL_COLUMNS, has_labels: true };
    pub const BARE: Self = Self { code: Code::None, columns: 24, has_labels: false };
}

impl Detail {
    pub fn full() -> Self {
        Self {
            usual: Rendering::FULL,
            exceptions: FxHashMap::default(),
            is_tight: false,
            is_shape: false,
            has_lines: false,
        }
    }

    pub fn shape(has_labels: bool) -> Self {
        Self {
            usual: Rendering { code: Code::None, has_labels, ..Rendering::FULL },
            is_tight: true,
            is_shape: true,
            has_lines: true,
            ..Self::full()
        }
    }

    /// Two columns and their arcs must fit side by side.
    pub fn column() -> Self {
        Self { has_lines: false, ..Self::shape(true) }
    }

    pub fn of(&self, block: BlockId) -> Rendering {
        self.exceptions.get(&block).copied().unwrap_or(self.usual)
    }

    pub fn of_mut(&mut self, block: BlockId) -> &mut Rendering {
        self.exceptions.entry(block).or_insert(self.usual)
    }
}
