//! An `if`, with or without `else`, as it is found from the phis where its paths meet.

use crate::analysis::patterns::negated;
use crate::edit::Edit;
use crate::ir::{BlockId, Edge, Function, InstId, Opcode, Types, Value};
use crate::passes::simplify_cfg::weights::Odds;

#[derive(Clone, Copy)]
pub struct If {
    pub head: BlockId,
    pub join: BlockId,
    /// Where `join` is entered from if the condition is true, and if it is false. One may be `head`.
    pub sources: [BlockId; 2],
}

impl If {
    pub fn ending_in(function: &Function, join: BlockId) -> Option<Self> {
        let [one, other] = *function.inst(function.phis(join).next()?).incoming_blocks() else { return None };
        let start = |source| {
            function.jump_target(source).map_or(Some(source), |_| function.single_predecessor(source))
        };
        let head = start(one).filter(|&head| one != other && start(other) == Some(head))?;
        let condition = function.branch_condition(head)?;
        let sources = [0, 1].map(|index| function.destination(Edge { from: head, index }));
        let sources = sources.map(|side| if side == join { head } else { side });
        let is_open = function.int_value(condition).is_none() && function.phi_of(join, condition).is_none();
        (is_open && (sources == [one, other] || sources == [other, one])).then_some(Self {
            head,
            join,
            sources,
        })
    }

    /// In the order of the first phi's entries.
    pub fn sides(self, function: &Function) -> Vec<BlockId> {
        let sources = function.phis(self.join).take(1).flat_map(|phi| function.inst(phi).incoming_blocks());
        sources.copied().filter(|&source| source != self.head).collect()
    }

    /// Without an `else`, only a branch that nearly always skips the work is in the way.
    pub fn odds(self, edit: &Edit<'_>) -> Option<Odds> {
        match self.sources.iter().position(|&source| source == self.head) {
            Some(index) => Odds::of(edit, Edge { from: self.head, index }),
            None => Odds::of_likelier(edit, self.head),
        }
    }
}

/// Whether a phi of conditions goes on with a chain of `and` and `or`. If both its values are negated, or are
/// constants, a select lets later passes negate just once.
pub fn continues_chain(function: &Function, phi: InstId, condition: Value) -> bool {
    let is_link = |value: Value| {
        value.as_inst().is_some_and(|inst| match function.opcode(inst) {
            Opcode::Select => function.operands(inst).skip(1).any(Value::is_constant),
            opcode => opcode.is_binary(),
        })
    };
    let is_negation = |value| negated(function, value).is_some();
    let are_negated = function.operands(phi).any(is_negation)
        && function.operands(phi).all(|value| is_negation(value) || function.int_value(value).is_some());
    function.inst(phi).ty == Types::BOOL
        && function.operands(phi).chain([condition]).any(is_link)
        && !are_negated
}
