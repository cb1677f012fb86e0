//! What the text of a global says about it.

use super::{AttributeSet, Module, Name};

impl Module {
    /// What the header of the function `name` says of its result, with its linkage.
    pub fn result_attributes(&self, name: &Name) -> Option<&AttributeSet> {
        Some(self.attribute_set(&self.global(name)?.result_attributes))
    }
}
