//! What becomes of metadata and source locations when instructions are copied, moved or merged.

mod locations;
mod merge;
mod reuse;
mod scopes;
mod speculation;

use smol_str::SmolStr;

use super::Edit;
use crate::ir::{Attachment, InstId};

impl Edit<'_> {
    /// Without a node, removes the attachment.
    pub fn set_attachment(&mut self, inst: InstId, kind: &str, node: Option<SmolStr>) {
        self.redefine(inst, |inst| Attachment::set(&mut inst.attachments, kind, node));
    }

    /// Gives `inst` those of the `kinds` that `model` has.
    pub fn copy_attachments(&mut self, model: InstId, inst: InstId, kinds: &[&str]) {
        for kind in kinds {
            if let Some(attachment) = self.function.inst(model).attachment(kind) {
                self.set_attachment(inst, kind, Some(attachment.node.clone()));
            }
        }
    }

    /// Drops all other kinds. An instruction that is speculated needs this, because its metadata may hold only
    /// under the conditions that it is taken out of.
    pub fn keep_attachments(&mut self, inst: InstId, kinds: &[&str]) {
        self.redefine(inst, |inst| inst.attachments.retain(|attachment| kinds.contains(&&*attachment.kind)));
    }

    pub fn set_branch_weights(&mut self, inst: InstId, weights: &[u32]) {
        self.set_weights(inst, weights, false);
    }

    /// Halves the weights until they fit 32 bits.
    pub fn set_fitted_weights(&mut self, inst: InstId, weights: &[u64]) {
        let excess_bits =
            weights.iter().max().map_or(0, |most| (most >> 32).checked_ilog2().map_or(0, |bit| bit + 1));
        let fitted: Vec<_> = weights.iter().map(|weight| (weight >> excess_bits) as u32).collect();
        self.set_branch_weights(inst, &fitted);
    }

    /// Like `set_fitted_weights`, but weights that are all zero say nothing, and are left out.
    pub fn set_telling_weights(&mut self, inst: InstId, weights: &[u64]) {
        if weights.iter().any(|&weight| weight > 0) {
            self.set_fitted_weights(inst, weights);
        } else {
            self.set_attachment(inst, "prof", None);
        }
    }

    /// In a function that has a profile, says that `pass` could not tell the weights of `inst`.
    pub fn set_unknown_weights(&mut self, inst: InstId, pass: &str) {
        if self.module.entry_count(self.function).is_some_and(|count| count > 0) {
            let node = self.node(&format!("!{{!\"unknown\", !\"{pass}\"}}"));
            self.set_attachment(inst, "prof", Some(node));
        }
    }

    /// Keeps the note that the old weights came from `llvm.expect`.
    pub fn change_branch_weights(&mut self, inst: InstId, weights: &[u32]) {
        let old = self.module.attached(&self.function.inst(inst).attachments, "prof");
        let origin = old.and_then(|old| old.operands.get(1)?.string());
        self.set_weights(inst, weights, origin == Some("expected"));
    }

    /// The weights are marked as a guess, so that a real profile can be checked against them.
    pub fn set_expected_weights(&mut self, inst: InstId, weights: &[u32]) {
        self.set_weights(inst, weights, true);
    }

    fn set_weights(&mut self, inst: InstId, weights: &[u32], is_expected: bool) {
        let origin = if is_expected { ", !\"expected\"" } else { "" };
        let weights: String =
            weights.iter().map(|weight| format!(", i32 {}", weight.cast_signed())).collect();
        let node = self.node(&format!("!{{!\"branch_weights\"{origin}{weights}}}"));
        self.set_attachment(inst, "prof", Some(node));
    }
}
