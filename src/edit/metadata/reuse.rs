//! A load whose value now serves a second one too: LLVM's `combineMetadataForCSE`.

use crate::edit::Edit;
use crate::ir::{Attachment, InstId};

/// They say nothing of the value or of the memory.
const NEUTRAL: [&str; 4] = ["dbg", "invariant.group", "llvm.preserve.access.index", "mmra"];
/// They are about the access, which is made as before.
const OF_THE_ACCESS: [&str; 10] = [
    "tbaa",
    "alias.scope",
    "noalias",
    "noalias.addrspace",
    "llvm.mem.parallel_loop_access",
    "llvm.access.group",
    "invariant.load",
    "dereferenceable",
    "dereferenceable_or_null",
    "noundef",
];
/// A breach makes the value poison, which the other load's users never agreed to. With `noundef` there is none.
const OF_THE_VALUE: [&str; 3] = ["range", "nonnull", "align"];

impl Edit<'_> {
    /// `kept` is left with what is true of `other` too. If it `stands_in` for that on some paths only, it counts
    /// as a new access.
    pub fn reconcile_metadata(&mut self, kept: InstId, other: InstId, stands_in: bool) {
        let ours = self.function.inst(kept).clone();
        let theirs = self.function.inst(other).clone();
        let is_defined = ours.attachment("noundef").is_some();
        let mut attachments = Vec::new();
        for Attachment { kind, node } in ours.attachments {
            let holds = OF_THE_ACCESS.contains(&&*kind) || (is_defined && OF_THE_VALUE.contains(&&*kind));
            let node = if NEUTRAL.contains(&&*kind) || (holds && !stands_in) {
                Some(node)
            } else {
                theirs.attachment(&kind).and_then(|their| self.merged_node(&kind, &node, &their.node))
            };
            attachments.extend(node.map(|node| Attachment { kind, node }));
        }
        self.redefine(kept, |kept| kept.attachments = attachments);
        self.copy_attachments(other, kept, &["invariant.group"]);
    }
}
