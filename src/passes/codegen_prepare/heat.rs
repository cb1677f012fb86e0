//! How often blocks run, as it was worked out before the first rewrite.

use crate::ir::{BlockId, Function, Module};

#[derive(Default)]
pub struct Heat {
    is_for_size: bool,
}

impl Heat {
    pub fn of(module: &Module, function: &Function) -> Self {
        let has = |key| module.has_attribute(&function.attributes, key);
        Self { is_for_size: has("optsize") || has("minsize") }
    }

    pub fn is_for_size(&self, _block: BlockId) -> bool {
        self.is_for_size
    }
}
