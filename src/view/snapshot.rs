//! A function at one step, as text and numbers that stay when the function moves on.

use cranelift_entity::SecondaryMap;

use super::labels::edge_name;
use crate::analysis::{Chance, Frequencies, Probabilities, Probability, Summary};
use crate::ir::{BlockId, Function, InstId, Module, Name, Opcode, Printer};

/// Metadata that bears on control flow. The rest would bury the instruction.
const SHOWN_METADATA: [&str; 3] = ["prof", "llvm.loop", "irr_loop"];

pub struct Snapshot {
    pub(super) function: String,
    pub(super) blocks: Vec<BlockState>,
    index: SecondaryMap<BlockId, Option<u32>>,
    pub frequencies: Frequencies,
}

pub struct BlockState {
    pub id: BlockId,
    pub name: Name,
    pub lines: Vec<Line>,
    pub exits: Vec<Exit>,
    pub is_reachable: bool,
}

#[derive(PartialEq)]
pub struct Line {
    pub inst: InstId,
    pub opcode: Opcode,
    /// It may have line breaks.
    pub text: String,
    bare_length: usize,
}

impl Line {
    /// Such lines are what splits change, so they are given more room.
    pub fn names_blocks(&self) -> bool {
        self.opcode == Opcode::Phi || self.opcode.is_terminator()
    }

    pub fn without_metadata(&self) -> &str {
        &self.text[..self.bare_length]
    }
}

pub struct Exit {
    pub to: BlockId,
    /// `T`, `default`, `unwind`, a case's value.
    pub name: String,
    /// As carried through the steps.
    pub chance: Chance,
    /// What LLVM would compute afresh, if that differs.
    pub recomputed: Option<Probability>,
}

impl Snapshot {
    pub fn of(module: &Module, function: &Function, carried: &Probabilities) -> Self {
        let summary = Summary::of(module, function);
        let frequencies = summary.frequencies(module, function, carried);
        let Summary { cfg, probabilities: fresh, .. } = &summary;

        let mut printer = Printer::stable(module, function);
        let mut line = |inst| {
            let mut text = printer.capture(|printer| printer.instruction(inst));
            let bare_length = text.len();
            text +=
                &printer.capture(|printer| printer.attachments(inst, |kind| SHOWN_METADATA.contains(&kind)));
            Line { inst, opcode: function.opcode(inst), text, bare_length }
        };
        let exit = |edge| {
            let chance = carried.of_edge(function, edge);
            let recomputed =
                Some(fresh.of_edge(function, edge).probability).filter(|&p| p != chance.probability);
            Exit { to: function.destination(edge), name: edge_name(function, edge), chance, recomputed }
        };
        let is_code = |&inst: &InstId| !function.intrinsic(inst).is_some_and(|name| name.starts_with("dbg."));
        let state = |id| BlockState {
            id,
            name: function.block_name(id).clone(),
            lines: function.insts(id).filter(is_code).map(&mut line).collect(),
            exits: function.edges(id).map(exit).collect(),
            is_reachable: cfg.is_reachable(id),
        };
        let blocks: Vec<_> = function.blocks().map(state).collect();
        let mut index = SecondaryMap::new();
        blocks.iter().zip(0..).for_each(|(block, position)| index[block.id] = Some(position));
        Self { function: function.name.plain(), blocks, index, frequencies }
    }

    pub(super) fn position(&self, block: BlockId) -> Option<u32> {
        self.index[block]
    }

    pub(super) fn block(&self, block: BlockId) -> Option<&BlockState> {
        Some(&self.blocks[self.position(block)? as usize])
    }
}
