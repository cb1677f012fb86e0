//! Beliefs and nodes in words.

use super::network::{Bound, Kind, NodeId};
use super::transfer::{MAX_INCOMING, Transfer};
use crate::analysis::value::Lattice;
use crate::ir::{InstId, Opcode, Predicate, Value};
use crate::passes::why::Mention;
use crate::passes::wording::{NAMED, block_name, enumerated};

/// To follow "is": `7`, `in [0, 9]` or `not null`.
pub fn predicative(belief: &impl ToString) -> String {
    let text = belief.to_string();
    match text.strip_prefix("not [") {
        Some(rest) => format!("outside [{rest}"),
        None if text.starts_with('[') && !text.contains(" x ") => format!("in {text}"),
        None if text.starts_with("any ") => "any number".into(),
        None => text,
    }
}

impl Transfer<'_> {
    pub fn name(self, node: NodeId) -> String {
        let function = self.facts.function;
        match (self.network.inst(node), self.network.value(node)) {
            (Some(inst), _) if function.name_of(Value::Inst(inst)).is_none() => {
                let block = function.block_of(inst).map(|block| block_name(function, block));
                format!("the {} in {}", function.opcode(inst).keyword(), block.unwrap_or_default())
            }
            (_, Some(value)) => value.word(function),
            _ => "the result".into(),
        }
    }

    /// With the place where it holds, if it is guarded.
    pub fn full_name(self, node: NodeId) -> String {
        let function = self.facts.function;
        let place = match self.network.nodes[node].kind {
            Kind::Guarded { guard, .. } => match guard.target {
                Some(to) if function.single_predecessor(to).is_some() => {
                    format!(" in {}", block_name(function, to))
                }
                Some(to) => format!(" on the way to {}", block_name(function, to)),
                None => " after the assumption".into(),
            },
            _ => String::new(),
        };
        self.name(node) + &place
    }

    pub fn belief(self, node: NodeId) -> String {
        match self.beliefs.cells(node) {
            [only] => only.to_string(),
            fields
                if fields.iter().all(|field| *field == fields[0])
                    && !fields.is_empty()
                    && !fields[0].is_single() =>
            {
                fields[0].to_string()
            }
            fields => {
                format!("{{ {} }}", fields.iter().map(Lattice::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }

    /// Such as "%x is in [0, 9]".
    pub fn statement(self, node: NodeId) -> String {
        format!("{} is {}", self.name(node), predicative(&self.belief(node)))
    }

    /// A sentence that says how a node has come by its belief.
    pub fn derivation(self, node: NodeId) -> String {
        let function = self.facts.function;
        let inputs = self.inputs(node);
        let conclusion = self.statement(node);
        let inst = match self.network.nodes[node].kind {
            Kind::Guarded { constraint: Some((predicate, bound)), .. } => {
                let (bound, more) = match bound {
                    Bound::Number(number)
                        if function.type_of(self.network.value(node).expect("a subject"))
                            == crate::ir::Types::BOOL =>
                    {
                        ((number != 0).to_string(), None)
                    }
                    Bound::Number(number) => (number.to_string(), None),
                    Bound::Node(bound) => (self.name(bound), Some(bound)),
                };
                let before = self.premises([inputs[0]].into_iter().chain(more));
                let test = format!("{} {} {bound}", self.name(node), relation(predicate));
                return match self.narrows(node) {
                    true => {
                        format!("Before the test, {before}. Behind it {test} holds, so there {conclusion}.")
                    }
                    false => format!("The test {test} rules nothing out, so behind it {conclusion} too."),
                };
            }
            Kind::Plain(Value::Inst(inst)) => inst,
            _ => {
                return format!(
                    "The test adds nothing that the solver can use, so behind it {conclusion} too."
                );
            }
        };
        let premises = self.premises(inputs.iter().copied());
        match function.opcode(inst) {
            Opcode::Phi => self.meeting(node, inst),
            Opcode::Alloca => format!("A stack slot has an address, so {conclusion}."),
            Opcode::Load | Opcode::Call | Opcode::Invoke
                if !self.beliefs.of(node).is_single()
                    && self.beliefs.of(node) == &self.facts.stated_value(Value::Inst(inst)) =>
            {
                format!("Its attributes or its metadata promise that {conclusion}.")
            }
            _ if premises.is_empty() => format!("All its operands are constants, so {conclusion}."),
            _ if self.is_from_nothing(node) => format!("Whatever its operands are, {conclusion}."),
            _ => format!("Since {premises}, {conclusion}."),
        }
    }

    /// Whether a guarded node says more than the value that it stands for.
    pub fn narrows(self, guarded: NodeId) -> bool {
        self.belief(guarded) != self.belief(self.inputs(guarded)[0])
    }

    /// Whether something is known of `node`, though all its variable operands are overdefined.
    fn is_from_nothing(self, node: NodeId) -> bool {
        let is_overdefined = |node| self.beliefs.cells(node).iter().all(Lattice::is_overdefined);
        !is_overdefined(node)
            && self.inputs(node).iter().all(|&input| !self.is_variable(input) || is_overdefined(input))
    }

    fn is_variable(self, node: NodeId) -> bool {
        matches!(self.network.value(node), Some(Value::Inst(_) | Value::Param(_)))
    }

    /// What is believed of those that are no constants.
    fn premises(self, nodes: impl Iterator<Item = NodeId>) -> String {
        let mut variables: Vec<_> = nodes.filter(|&node| self.is_variable(node)).collect();
        variables.dedup();
        enumerated(variables.into_iter().map(|node| self.statement(node)))
    }

    fn meeting(self, node: NodeId, phi: InstId) -> String {
        let function = self.facts.function;
        let (count, conclusion) = (function.operands(phi).len(), self.statement(node));
        if count > MAX_INCOMING {
            return format!(
                "The phi has {count} entries, and the solver reads at most {MAX_INCOMING}, so {conclusion}."
            );
        }
        let arriving: Vec<_> = self.arriving(node).collect();
        let values = arriving
            .iter()
            .map(|&(input, from)| format!("{} from {}", self.belief(input), block_name(function, from)));
        let sources = function.inst(phi).incoming_blocks().iter();
        let closed: Vec<_> = sources.filter(|&&from| !arriving.iter().any(|it| it.1 == from)).collect();
        let ignored = match enumerated(closed.iter().map(|&&from| block_name(function, from))) {
            _ if closed.is_empty() => String::new(),
            names if closed.len() <= NAMED => {
                format!(" What would come from {names} does not count: no executable edge brings it.")
            }
            _ => format!(" Its {} other edges are not executable, and do not count.", closed.len()),
        };
        format!("The phi gets {}, so {conclusion}.{ignored}", enumerated(values))
    }
}

fn relation(predicate: Predicate) -> &'static str {
    use Predicate::*;
    match predicate {
        Eq => "=",
        Ne => "≠",
        Slt => "<",
        Sle => "≤",
        Sgt => ">",
        Sge => "≥",
        unsigned => unsigned.keyword(),
    }
}
