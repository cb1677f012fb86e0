//! Instructions that can go though they seem to have effects, because their operands are constants.

use super::Facts;
use crate::analysis::effects::{Effects, is_removable};
use crate::ir::{InstId, Opcode};

impl Facts<'_> {
    /// Nothing uses it, and it has no effect.
    pub fn is_dead(self, inst: InstId) -> bool {
        self.function.is_unused(inst) && self.is_removable(inst)
    }

    /// Whether it would be dead without uses. A call of `sqrt` that folds sets no `errno`, and an atomic load from a
    /// constant orders nothing.
    pub fn is_removable(self, inst: InstId) -> bool {
        is_removable(self.module, self.function, inst)
            || (matches!(self.function.opcode(inst), Opcode::Call | Opcode::Load)
                && self.function.intrinsic(inst).is_none()
                && !Effects::of(self.module, self.function, inst).diverges
                && self.fold(inst).is_some())
    }
}
