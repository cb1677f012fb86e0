//! Following a change of the graph, which has already been made. Defs and uses go where their instructions
//! go, so only phis need mending. As in LLVM, a phi that becomes trivial may stay.

use rustc_hash::FxHashMap;

use super::{MemoryPhi, MemorySsa, Version};
use crate::ir::{BlockId, Function};

impl MemorySsa {
    /// `new` has taken over some of the edges into `block`, and leads to it.
    pub fn split_predecessors(&mut self, function: &Function, block: BlockId, new: BlockId) {
        let Some(mut phi) = self.phis[block].take() else { return };
        if function.single_predecessor(block).is_some() {
            self.phis[new] = Some(phi);
            return;
        }
        let mut edges = FxHashMap::<BlockId, usize>::default();
        for from in function.predecessors(new) {
            *edges.entry(from).or_default() += 1;
        }
        let mut moved = Vec::new();
        let mut index = 0;
        while let Some((from, _)) = phi.incoming.get(index) {
            match edges.get_mut(from).filter(|left| **left > 0) {
                Some(left) => {
                    *left -= 1;
                    moved.push(phi.incoming.swap_remove(index));
                }
                None => index += 1,
            }
        }
        // LLVM spends a number even on a phi that it finds it does not need.
        let joined = MemoryPhi { makes: self.new_version(), incoming: moved };
        let first = joined.incoming.first().map_or(Version::LIVE_ON_ENTRY, |entry| entry.1);
        let is_needed = joined.incoming.iter().any(|entry| entry.1 != first);
        phi.incoming.push((new, if is_needed { joined.makes } else { first }));
        self.phis[new] = is_needed.then_some(joined);
        self.phis[block] = Some(phi);
    }

    /// The edges from `old` to `block` come from `new` now.
    pub fn rename_source(&mut self, block: BlockId, old: BlockId, new: BlockId) {
        let entries = self.phis[block].iter_mut().flat_map(|phi| &mut phi.incoming);
        for entry in entries.filter(|entry| entry.0 == old) {
            entry.0 = new;
        }
    }

    /// The edges from `from` to `block` are gone, and no version reached `block` by them alone.
    pub fn remove_source(&mut self, block: BlockId, from: BlockId) {
        if let Some(phi) = &mut self.phis[block] {
            phi.incoming.retain(|entry| entry.0 != from);
        }
    }

    /// `block`, which had one predecessor, is gone.
    pub fn remove(&mut self, block: BlockId) {
        let Some(MemoryPhi { makes, incoming }) = self.phis[block].take() else { return };
        let seen = self.accesses.values_mut().flatten().map(|access| &mut access.sees);
        let joined = self.phis.values_mut().flatten().flat_map(|phi| &mut phi.incoming);
        let versions = seen.chain(joined.map(|entry| &mut entry.1));
        for version in versions.filter(|version| **version == makes) {
            *version = incoming[0].1;
        }
    }
}
