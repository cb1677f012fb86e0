//! Terminators, and the copies that phis become on edges.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;

use super::Compiler;
use crate::interp::code::{self, Control, EdgeId, Op, Slot, Switch};
use crate::interp::path::PathStep;
use crate::interp::stop::{Go, StopKind};
use crate::ir::{BlockId, Edge, InstId, Opcode, Value};

impl Compiler<'_> {
    pub(super) fn plan_phis(&mut self, block: BlockId) {
        let mut copies = FxHashMap::<BlockId, Vec<(InstId, Value)>>::default();
        let mut sources = Vec::new();
        for phi in self.function.phis(block) {
            for (value, source) in self.function.incoming(phi) {
                let copies = copies.entry(source).or_insert_with(|| {
                    sources.push(source);
                    Vec::new()
                });
                // A switch that comes here twice has two entries.
                if copies.last().is_none_or(|&(last, _)| last != phi) {
                    copies.push((phi, value));
                }
            }
        }
        for source in sources {
            let moves = self.sequence(&copies[&source]);
            self.moves.insert((source, block), moves);
        }
    }

    /// Phis act at once, so a word that one overwrites before another reads it is saved first.
    fn sequence(&mut self, copies: &[(InstId, Value)]) -> Go<Rc<[(Slot, Slot)]>> {
        let mut saves = Vec::new();
        let mut moves = Vec::new();
        let mut overwritten = FxHashSet::default();
        for &(phi, value) in copies {
            for (to, from) in self.words(Value::Inst(phi))?.zip(self.words(value)?) {
                let to = to as Slot;
                let mut from = from as Slot;
                if overwritten.contains(&from) {
                    let saved = self.add_constant(&[0]);
                    saves.push((saved, std::mem::replace(&mut from, saved)));
                }
                overwritten.insert(to);
                moves.push((to, from));
            }
        }
        Ok(saves.into_iter().chain(moves).collect())
    }

    /// The terminator's edge with this index.
    pub(super) fn edge(&mut self, index: usize) -> Go<EdgeId> {
        let from = self.block_at_hand();
        let destination = self.function.destination(Edge { from, index });
        let moves = self.moves.get(&(from, destination)).cloned().transpose()?.unwrap_or_default();
        let step = self.home().map(|position| PathStep::Edge { position, index: index as u32 });
        self.destinations.push(destination);
        self.code.edges.push(code::Edge { target: 0, moves, step });
        Ok(self.code.edges.len() as EdgeId - 1)
    }

    pub(super) fn jump(&mut self) -> Go {
        let edge = self.edge(0)?;
        self.emit(Op::Jump(edge));
        Ok(())
    }

    pub(super) fn block_at_hand(&self) -> BlockId {
        self.function.block_of(self.inst).expect("it was found in a block")
    }

    pub(super) fn terminator(&mut self) -> Go {
        let value = self.operand(0).ok().map(|value| self.words(value)).transpose()?.unwrap_or_default();
        let op = match self.function.opcode(self.inst) {
            Opcode::Ret => Op::Control(Control::Return(value).into()),
            Opcode::Resume => Op::Control(Control::Resume(value).into()),
            Opcode::Br if value.is_empty() => return self.jump(),
            Opcode::Br => {
                Op::Branch { condition: value.start as Slot, yes: self.edge(0)?, no: self.edge(1)? }
            }
            Opcode::Unreachable => return Err(StopKind::Undefined.because("'unreachable' was reached")),
            _ => Op::Switch(self.switch(Switch { value, cases: Vec::new(), default: None })?.into()),
        };
        self.emit(op);
        Ok(())
    }

    /// An `indirectbr` is a switch on the addresses of its successors.
    fn switch(&mut self, mut switch: Switch) -> Go<Switch> {
        let function = self.function;
        for edge in function.edges(self.block_at_hand()) {
            let id = self.edge(edge.index)?;
            match function.case_of(edge) {
                Some(case) => switch.cases.push((self.constant(Value::Const(case))?, id)),
                None if function.opcode(self.inst) == Opcode::Switch => switch.default = Some(id),
                None => {
                    let address =
                        self.program.block_address(self.code.definition, function.destination(edge));
                    switch.cases.push((smallvec![address], id));
                }
            }
        }
        switch.cases.sort();
        switch.cases.dedup_by(|later, first| later.0 == first.0);
        Ok(switch)
    }
}
