//! Keeping phis in line with the edges into their block.

use super::Edit;
use crate::ir::{BlockId, Change, Detail, InstId, Use, Value};

impl Edit<'_> {
    /// One edge into `block` now comes from `new` and not from `old`.
    pub(super) fn redirect_phi_entry(&mut self, block: BlockId, old: BlockId, new: BlockId) {
        // The phis of a block nearly always list their predecessors in the same order.
        let mut index = 0;
        for phi in self.function().phis(block).collect::<Vec<_>>() {
            let blocks = self.function().inst(phi).incoming_blocks();
            if blocks[index] != old {
                index =
                    blocks.iter().position(|&from| from == old).expect("a phi has an entry for each edge");
            }
            self.apply(Change::SetIncomingBlock { at: Use::new(phi, index), block: new });
        }
    }

    /// Drops all of a phi's entries for `from`, and keeps the order of the others.
    pub(super) fn remove_phi_entries(&mut self, phi: InstId, from: BlockId) {
        let entries: Vec<_> = self.function().incoming(phi).collect();
        let first = entries.iter().position(|entry| entry.1 == from).unwrap_or(entries.len());
        for _ in first..entries.len() {
            self.apply(Change::PopOperand { inst: phi });
        }
        for &(value, _) in entries[first..].iter().filter(|entry| entry.1 != from) {
            self.apply(Change::PushOperand { inst: phi, value, behind: None });
        }
        let blocks = entries.iter().map(|entry| entry.1).filter(|&block| block != from).collect();
        self.redefine(phi, |phi| phi.detail = Detail::Incoming(blocks));
    }

    /// Replaces a phi that has one value, not counting itself, by that value. Says whether it did.
    pub fn fold_uniform_phi(&mut self, phi: InstId) -> bool {
        let values: Vec<_> =
            self.function().operands(phi).filter(|&value| value != Value::Inst(phi)).collect();
        let Some(&only) = values.first().filter(|first| values.iter().all(|value| value == *first)) else {
            return false;
        };
        self.replace_uses(phi, only);
        self.erase(phi);
        true
    }
}
