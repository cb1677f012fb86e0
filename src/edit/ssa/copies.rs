//! Mending SSA form after a block has been copied. Each of its values now has two definitions, and a use beyond
//! them reads whichever ran last.

use super::{Note, Updater};
use crate::edit::Edit;
use crate::ir::{BlockId, InstId, Opcode, Position, Use, Value};

impl Edit<'_> {
    /// `copy` stands for `original` at the end of the block `beside`. Rewrites `uses` of the original in the given
    /// order, and its debug info. Returns the phis that this takes.
    pub fn join_with_copy(
        &mut self,
        original: InstId,
        copy: Value,
        beside: BlockId,
        uses: impl IntoIterator<Item = Use>,
    ) -> Vec<InstId> {
        let home = self.function.block_of(original).expect("a placed instruction");
        let ty = self.function.inst(original).ty;
        let mut updater = Updater::new(ty, self.function.inst(original).name_text());
        updater.define(home, Value::Inst(original));
        updater.define(beside, copy);
        for at in uses {
            updater.rewrite_use(self, at);
        }
        // Debug info gets no phis of its own, or it would change the code.
        self.redirect_notes(original, |edit, block| {
            (block != home).then(|| updater.known(block).unwrap_or_else(|| edit.poison(ty)))
        });
        updater.new_phis().to_vec()
    }

    /// LLVM's `insertDebugValuesForPHIs`: what `block` notes of a phi holds for each of `phis` that joins it.
    pub fn note_joining_phis(&mut self, block: BlockId, phis: &[InstId]) {
        let function = self.function();
        let notes: Vec<_> = function.insts(block).flat_map(|inst| Note::at(function, inst)).collect();
        let mut added: Vec<(InstId, usize, Note)> = Vec::new();
        for &phi in phis.iter().filter(|_| !notes.is_empty()) {
            let home = function.block_of(phi).filter(|&home| function.pad(home).is_none());
            let Some(host) = home.and_then(|home| Position::first_free(function, home).before) else {
                continue;
            };
            for joined in function.operands(phi).filter(|&it| function.defined_by(it, Opcode::Phi).is_some())
            {
                let names_it = |note: &Note| note.clone().replace(function, joined, joined);
                let Some(index) = notes.iter().position(names_it) else { continue };
                // A note may name several phis.
                let known = added.iter().position(|entry| (entry.0, entry.1) == (host, index));
                let entry = known.unwrap_or_else(|| {
                    added.push((host, index, notes[index].clone()));
                    added.len() - 1
                });
                added[entry].2.replace(function, joined, Value::Inst(phi));
            }
        }
        for (host, _, note) in added {
            self.add_note(host, &note, true);
        }
    }
}
