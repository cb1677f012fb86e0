//! Leading all back edges of a loop through one new block.

use super::{LOOP_METADATA, attachments};
use crate::edit::Edit;
use crate::ir::{BlockId, Value};

impl Edit<'_> {
    /// Splits off every predecessor of `header` but the preheader. Unlike `split_predecessors`, it keeps the
    /// order of phi entries, and gathers the loop's metadata from several latches.
    pub fn merge_back_edges(&mut self, header: BlockId, preheader: BlockId) -> BlockId {
        let function = self.function();
        let latches: Vec<_> = function.predecessors(header).filter(|&from| from != preheader).collect();
        let mut marked: Vec<_> = latches.iter().map(|&latch| function.terminator(latch)).collect();
        marked.retain(|&branch| function.inst(branch).attachment(LOOP_METADATA).is_some());
        let mut inherited = attachments(function, function.first_non_phi(header), &["dbg"]);
        inherited.extend(
            marked.first().and_then(|&branch| function.inst(branch).attachment(LOOP_METADATA)).cloned(),
        );

        let (new, _) =
            self.gather_edges(header, &latches, ".backedge", latches[latches.len() - 1], inherited);
        self.unnoticed(|edit| {
            for &branch in &marked {
                edit.set_attachment(branch, LOOP_METADATA, None);
            }
        });
        for phi in self.function.phis(header).collect::<Vec<_>>() {
            let entries: Vec<_> = self.function.incoming(phi).filter(|entry| entry.1 != preheader).collect();
            let joined = self.join_in(new, phi, ".be", &entries);
            self.take_phi_entries(phi, |from| from != preheader);
            self.add_phi_entry(phi, Value::Inst(joined), new);
            self.fold_uniform_phi(joined);
        }
        new
    }
}
