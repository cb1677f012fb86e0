//! An instruction that runs where it did not may no longer promise what would be undefined behaviour to break.

use crate::edit::Edit;
use crate::ir::{InstId, without_attributes};

/// Breaking these gives poison at worst.
const HARMLESS_KINDS: [&str; 7] = ["dbg", "annotation", "range", "nonnull", "align", "fpmath", "prof"];
const BINDING_ATTRIBUTES: [&str; 3] = ["noundef", "dereferenceable", "dereferenceable_or_null"];

impl Edit<'_> {
    /// LLVM's `dropUBImplyingAttrsAndMetadata`.
    pub fn drop_binding_promises(&mut self, inst: InstId) {
        self.redefine(inst, |inst| {
            inst.attachments.retain(|attachment| HARMLESS_KINDS.contains(&&*attachment.kind));
            if let Some(call) = inst.call_mut() {
                for text in call.argument_attributes.iter_mut().chain([&mut call.result_attributes]) {
                    *text = without_attributes(text, |key| BINDING_ATTRIBUTES.contains(&key));
                }
            }
        });
    }
}
