//! Freeing the target of an `indirectbr` from its critical edge.
//!
//! The jump goes to the target's address, so no block can be put on that edge. Instead the target's code
//! moves to a block of its own, and every other predecessor gets there through a copy of the target.

use rustc_hash::FxHashSet;

use super::{Context, Edit, Entry, Ledger, Outcome, Reason, Subject};
use crate::ir::{BlockId, Function, InstId, Name, Opcode, Position, Value};

/// The blocks that an `indirectbr` may jump to, each once.
pub fn indirect_targets(function: &Function) -> Vec<BlockId> {
    let mut seen = FxHashSet::default();
    let jumps = function.blocks().filter(|&block| ends_in_indirectbr(function, block));
    jumps.flat_map(|block| function.successors(block)).filter(|&target| seen.insert(target)).collect()
}

/// Whether one `indirectbr` edge enters `target`, and other edges too, all from a `br` or a `switch`.
pub fn needs_indirect_split(function: &Function, target: BlockId) -> bool {
    let (mut indirect, mut direct) = (0, 0);
    for source in function.predecessors(target) {
        match function.opcode(function.terminator(source)) {
            Opcode::IndirectBr => indirect += 1,
            Opcode::Br | Opcode::Switch => direct += 1,
            _ => return false,
        }
    }
    indirect == 1 && direct > 0 && function.pad(target).is_none()
}

fn ends_in_indirectbr(function: &Function, block: BlockId) -> bool {
    function.opcode(function.terminator(block)) == Opcode::IndirectBr
}

/// `target` and `direct` now hold only phis, and both go on to `body`.
#[derive(Clone)]
pub struct IndirectSplit {
    pub target: BlockId,
    pub direct: BlockId,
    pub body: BlockId,
    /// The source of each edge into `direct`.
    pub sources: Vec<BlockId>,
}

impl Edit<'_> {
    /// `needs_indirect_split` holds for `target`.
    pub fn split_indirect_target(&mut self, target: BlockId) -> IndirectSplit {
        let phis: Vec<_> = self.function().phis(target).collect();
        let code = self.function().first_non_phi(target);
        let mut sources: Vec<_> = self.function().predecessors(target).collect();
        let body = self.split_block(code, ".split");
        sources.iter_mut().filter(|source| **source == target).for_each(|source| *source = body);
        let jump = sources.iter().position(|&source| ends_in_indirectbr(self.function(), source));
        let jump = sources.remove(jump.expect("one edge is indirect"));

        let last = self.function().blocks().last().expect("a function has a block");
        let direct = self.insert_block(&clone_name(Some(self.function().block_name(target))), last);
        let originals: Vec<_> = self.function().insts(target).collect();
        let copies: Vec<_> = originals.into_iter().map(|inst| self.copy_to_end(inst, direct)).collect();
        let mut redirected = FxHashSet::default();
        for &source in sources.iter().filter(|&&source| redirected.insert(source)) {
            for edge in self.function().edges(source) {
                if self.function().destination(edge) == target {
                    self.set_operand(self.function().edge_slot(edge), Value::Block(direct));
                }
            }
        }
        for (phi, copy) in phis.into_iter().zip(copies) {
            let from_jump = self.take_phi_entries(copy, |from| from == jump);
            let ty = self.function().inst(phi).ty;
            let indirect = self.insert_phi(Position::before(self.function(), phi), "ind", ty, &from_jump);
            let entries = [(Value::Inst(indirect), target), (Value::Inst(copy), direct)];
            let merge = self.insert_phi(Position::before(self.function(), code), "merge", ty, &entries);
            self.copy_location(phi, indirect);
            self.copy_location(phi, merge);
            self.replace_uses(phi, Value::Inst(merge));
            self.erase(phi);
        }
        IndirectSplit { target, direct, body, sources }
    }

    fn copy_to_end(&mut self, inst: InstId, block: BlockId) -> InstId {
        let copy = self.function().inst(inst).clone();
        let operands: Vec<_> = self.function().operands(inst).collect();
        self.build(Position::end(block), &clone_name(copy.name.as_ref()), copy, operands)
    }
}

fn clone_name(original: Option<&Name>) -> String {
    match original {
        Some(Name::Text(text)) => format!("{text}.clone"),
        _ => String::new(),
    }
}

impl Reason for IndirectSplit {
    fn outcome(&self) -> Outcome {
        Outcome::Rewritten
    }

    fn subject(&self) -> Subject {
        Subject { blocks: vec![self.target], ..Subject::default() }
    }

    fn title(&self, function: &Function) -> String {
        format!("Split the indirect target %{}", function.block_name(self.target))
    }

    fn sentence(&self, function: &Function) -> String {
        let [target, direct, body] = [self.target, self.direct, self.body].map(|b| function.block_name(b));
        format!(
            "No block can be put on the edge of an indirectbr, so %{target} is left to that edge alone: its \
             code moves to %{body}, which its other predecessors reach through %{direct}."
        )
    }

    fn ledgers(&self, before: &Context<'_>) -> Vec<Ledger> {
        vec![Ledger {
            title: format!("What enters %{}?", before.function.block_name(self.target)),
            rows: vec![
                Entry::words("Edges from an indirectbr", 1),
                Entry::words("Edges from a br or a switch", self.sources.len()),
            ],
            note: "Afterwards, code in the target runs on the indirect edge alone.".into(),
            ..Ledger::default()
        }]
    }
}
