//! Which edges a terminator can take, given what is believed of its condition.

use super::network::NodeId;
use super::transfer::Transfer;
use crate::analysis::value::Lattice;
use crate::edit::graph::{cases, default_of};
use crate::ir::{BlockId, Opcode, Value};

impl Transfer<'_> {
    /// `node` ends `block`. None if the condition has no value yet, or only `undef`, on which no branch may depend.
    pub fn feasible_successors(self, node: NodeId, block: BlockId) -> Vec<BlockId> {
        let function = self.facts.function;
        let all = || function.successors(block).collect();
        let opcode = function.opcode(function.terminator(block));
        let has_choice = function.successors(block).len() > 1 || opcode == Opcode::IndirectBr;
        if function.choice(block).is_none() || !has_choice {
            return all();
        }
        let condition = self.beliefs.of(self.inputs(node)[0]);
        match (opcode, condition) {
            _ if condition.is_unknown_or_undef() => Vec::new(),
            (Opcode::Br, _) => match condition.integer() {
                Some(taken) => Vec::from_iter(function.successors(block).nth((taken == 0).into())),
                None => all(),
            },
            (Opcode::IndirectBr, Lattice::Constant(address)) => match function.block_at_address(address) {
                Some(target) => Vec::from_iter(function.successors(block).find(|&to| to == target)),
                None => all(),
            },
            (Opcode::Switch, &Lattice::Range { range, may_be_undef, .. })
                if !may_be_undef || range.size() == 1 =>
            {
                let is_possible =
                    |value| function.int_value(Value::Const(value)).is_none_or(|it| range.contains(it));
                let mut targets: Vec<_> = cases(function, block)
                    .into_iter()
                    .filter(|case| is_possible(case.value))
                    .map(|case| case.to)
                    .collect();
                if range.size() > targets.len() as u128 {
                    targets.insert(0, default_of(function, block));
                }
                targets
            }
            _ => all(),
        }
    }
}
