//! A loop's `!llvm.loop` sits on the branch of its latch, and must follow when another block becomes the latch.

use smol_str::SmolStr;

use crate::analysis::{LOOP_METADATA, LoopId};
use crate::edit::Edit;
use crate::ir::BlockId;
use crate::passes::why::why;

pub struct Properties {
    id: LoopId,
    node: Option<SmolStr>,
}

impl Properties {
    pub fn of(edit: &Edit<'_>, id: LoopId) -> Self {
        let operands = edit.loops().properties(edit.module(), edit.function(), id);
        Self { id, node: operands.first().map(|&itself| itself.into()) }
    }

    pub fn attach(&self, edit: &mut Edit<'_>, latch: BlockId) {
        if self.node.is_some() {
            edit.set_attachment(edit.function().terminator(latch), LOOP_METADATA, self.node.clone());
        }
    }

    /// Takes a step if the latch lacks them.
    pub fn restore(&self, edit: &mut Edit<'_>) {
        let Some(latch) = edit.loops().latch(edit.function(), self.id) else { return };
        if self.node.is_some() && self.node != Self::of(edit, self.id).node {
            edit.step(|edit| {
                self.attach(edit, latch);
                why!(latch; "Move the loop's metadata to {latch}",
                    "Passes look for a loop's properties, its !llvm.loop, on the branch that leads back to \
                     the header. That is now the one in {latch}.")
            });
        }
    }
}
