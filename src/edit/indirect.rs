//! Freeing the target of an `indirectbr` from its critical edge.
//!
//! The jump goes to the target's address, so no block can be put on that edge. Instead the target's code
//! moves to a block of its own, and every other predecessor gets there through a copy of the target.

use rustc_hash::FxHashSet;

use super::{Context, Edit, Entry, Ledger, Outcome, Reason, Subject};
use crate::ir::{
    BlockId, Change, Detail, Function, InstId, Instruction, Name, Opcode, Position, Types, Use, Value,
};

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
        let code = self.function().insts(target).nth(phis.len()).expect("a block has a terminator");
        let mut sources: Vec<_> = self.function().predecessors(target).collect();
        let body = self.move_tail(code, ".split");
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
            let value = self.take_entry(copy, jump);
            let indirect =
                self.phi_like(phi, Position::before(self.function(), phi), "ind", &[(value, jump)]);
            let entries = [(Value::Inst(indirect), target), (Value::Inst(copy), direct)];
            let merge = self.phi_like(phi, Position::before(self.function(), code), "merge", &entries);
            self.replace_uses(phi, Value::Inst(merge));
            self.erase(phi);
        }
        IndirectSplit { target, direct, body, sources }
    }

    fn move_tail(&mut self, first: InstId, name: &str) -> BlockId {
        let head = self.function().block_of(first).expect("a placed instruction");
        let tail = self.insert_block(name, head);
        let location = self.function().inst(first).attachment("dbg").cloned();
        for inst in self.function().insts(head).skip_while(|&inst| inst != first).collect::<Vec<_>>() {
            self.apply(Change::PlaceInst { inst, at: Some(Position::end(tail)) });
        }
        let attachments = location.into_iter().collect();
        let branch = Instruction { attachments, ..Instruction::new(Opcode::Br, Types::VOID) };
        self.insert(Position::end(head), branch, [Value::Block(tail)]);
        for successor in self.function().successors(tail).collect::<Vec<_>>() {
            self.redirect_phi_entry(successor, head, tail);
        }
        tail
    }

    fn copy_to_end(&mut self, inst: InstId, block: BlockId) -> InstId {
        let copy = self.function().inst(inst).clone();
        let operands: Vec<_> = self.function().operands(inst).collect();
        self.build(Position::end(block), &clone_name(copy.name.as_ref()), copy, operands)
    }

    /// Removes a phi's entry for `from`, and returns its value. As in LLVM, the last entry fills the gap.
    fn take_entry(&mut self, phi: InstId, from: BlockId) -> Value {
        let mut entries: Vec<_> = self.function().incoming(phi).collect();
        let index =
            entries.iter().position(|entry| entry.1 == from).expect("a phi has an entry for each edge");
        let (value, _) = entries.swap_remove(index);
        if let Some(&(last, _)) = entries.get(index) {
            self.set_operand(Use::new(phi, index), last);
        }
        self.apply(Change::PopOperand { inst: phi });
        self.redefine(phi, |phi| {
            phi.detail = Detail::Incoming(entries.iter().map(|entry| entry.1).collect())
        });
        value
    }

    /// A phi with the type and the source location of `model`.
    fn phi_like(&mut self, model: InstId, at: Position, name: &str, entries: &[(Value, BlockId)]) -> InstId {
        let model = self.function().inst(model);
        let phi = Instruction {
            detail: Detail::Incoming(entries.iter().map(|entry| entry.1).collect()),
            attachments: model.attachment("dbg").cloned().into_iter().collect(),
            ..Instruction::new(Opcode::Phi, model.ty)
        };
        let name = Some(self.fresh_name(name));
        // Not `insert`, which would move debug records up among the phis.
        let inst = self.function.create_inst(Instruction { name, ..phi });
        self.apply(Change::PlaceInst { inst, at: Some(at) });
        entries.iter().for_each(|&(value, _)| self.apply(Change::PushOperand { inst, value, behind: None }));
        inst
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
