//! What the solver's findings make of the instructions in executable blocks.

mod constants;
mod flags;
mod masks;
mod range_checks;
mod three_way;
mod unsigned;

use super::beliefs::Beliefs;
use super::network::{Network, NodeId};
use super::wording::predicative;
use crate::analysis::value::fold::{self, foldable_width};
use crate::analysis::value::{ConstantRange, Lattice};
use crate::edit::Edit;
use crate::ir::{InstId, Types, Value};
use crate::passes::why::Mention;
use crate::passes::wording::enumerated;

/// Each instruction gets the first that applies. It gives nothing if it does not.
const REWRITES: [fn(&mut Rewriter<'_, '_>, InstId) -> Option<()>; 6] = [
    constants::replace,
    unsigned::convert,
    flags::add,
    masks::drop,
    three_way::subtract,
    range_checks::relax,
];

struct Rewriter<'r, 'e> {
    edit: &'r mut Edit<'e>,
    network: &'r Network,
    beliefs: &'r mut Beliefs,
}

pub fn apply(edit: &mut Edit<'_>, network: &Network, beliefs: &mut Beliefs) {
    let live: Vec<_> = edit.function().blocks().filter(|&block| beliefs.executable.contains(block)).collect();
    let mut rewriter = Rewriter { edit, network, beliefs };
    for &node in live.into_iter().flat_map(|block| &network.schedule[block]) {
        match network.inst(node) {
            Some(inst) if rewriter.edit.function().inst(inst).ty == Types::VOID => None,
            Some(inst) => REWRITES.iter().find_map(|rewrite| rewrite(&mut rewriter, inst)),
            None => constants::replace_behind_guard(&mut rewriter, node),
        };
    }
}

impl Rewriter<'_, '_> {
    fn node(&self, inst: InstId) -> NodeId {
        self.network.node_of(Value::Inst(inst))
    }

    /// The node that an operand was read from.
    fn input(&self, inst: InstId, index: usize) -> NodeId {
        self.network.nodes[self.node(inst)].inputs[index]
    }

    /// That of an operand, where `inst` stands.
    fn range(&self, inst: InstId, index: usize) -> Option<ConstantRange> {
        let (module, function) = (self.edit.module(), self.edit.function());
        let operand = function.operands(inst).nth(index)?;
        let bits = foldable_width(&module.types, function.type_of(operand))?;
        Some(match function.constant(operand) {
            Some(constant) => fold::range_of(module, constant, bits),
            None => self.beliefs.of(self.input(inst, index)).as_range(module, bits, false),
        })
    }

    /// Such as "%a is in [0, 9] and %b is not 0", of the integer operands that are no constants.
    fn premises(&self, inst: InstId) -> String {
        let function = self.edit.function();
        if !self.edit.is_recording() {
            return String::new();
        }
        let variables = function.operands(inst).enumerate().filter(|(_, operand)| !operand.is_constant());
        let mut statements: Vec<_> = variables
            .filter_map(|(index, operand)| {
                Some(format!("{} is {}", operand.word(function), predicative(&self.range(inst, index)?)))
            })
            .collect();
        statements.dedup();
        if statements.is_empty() {
            "its operands are what they are".into()
        } else {
            enumerated(statements.into_iter())
        }
    }

    /// LLVM makes a new instruction where we change one, and knows nothing of that.
    fn forget(&mut self, inst: InstId) {
        let node = self.node(inst);
        self.beliefs.cells_mut(node).fill(Lattice::Overdefined);
    }
}
