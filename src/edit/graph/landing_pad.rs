//! Splitting the predecessors of a landing pad.
//!
//! Unwinding must arrive at a `landingpad`, and nothing else may. So the chosen predecessors get a new pad,
//! the others get a second one, and the old block becomes an ordinary block behind the two.

use super::{Lcssa, Split, attachments};
use crate::edit::Edit;
use crate::ir::{BlockId, InstId, Position, Value};

impl Edit<'_> {
    /// LLVM's `SplitLandingPadPredecessors`, with a suffix for each of the two new blocks.
    pub fn split_landing_pad(
        &mut self,
        block: BlockId,
        chosen: &[BlockId],
        suffixes: [&str; 2],
        lcssa: Lcssa,
    ) -> Split {
        let pad = self.function.pad(block).expect("a landing pad");
        let location = attachments(self.function, pad, &["dbg"]);
        let (first, role) = self.divert(block, chosen, suffixes[0], location.clone(), lcssa);
        let others: Vec<_> = self.function.predecessors(block).filter(|&from| from != first).collect();
        let rest = (!others.is_empty()).then(|| self.divert(block, &others, suffixes[1], location, lcssa));

        let mut value = self.copy_pad(pad, first, suffixes[0]);
        if let Some((second, _)) = rest {
            let entries = [(value, first), (self.copy_pad(pad, second, suffixes[1]), second)];
            if self.function.is_unused(pad) {
                self.erase(pad);
                return Split { block: first, role, rest };
            }
            let at = Position::before(self.function, pad);
            value = Value::Inst(self.insert_phi(at, "lpad.phi", self.function.inst(pad).ty, &entries));
        }
        self.replace_uses(pad, value);
        self.erase(pad);
        Split { block: first, role, rest }
    }

    fn copy_pad(&mut self, pad: InstId, block: BlockId, suffix: &str) -> Value {
        let at = Position::before(self.function, self.function.terminator(block));
        let clauses: Vec<_> = self.function.operands(pad).collect();
        Value::Inst(self.build(at, &format!("lpad{suffix}"), self.function.inst(pad).clone(), clauses))
    }
}
