//! The graph that the solver works on: a node for each value, and an edge to each of its users.
//!
//! Behind `if (x < 10)` more is known of `x` than before, so there it gets a node of its own. LLVM inserts a
//! copy for that and removes it afterwards. Here the function stays as it is, and only its uses are wired anew.

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::guards::Guard;
use crate::analysis::value::{Facts, fold};
use crate::ir::{BlockId, Function, InstId, Opcode, Predicate, Use, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);
entity_impl!(NodeId);

/// What a guarded value is compared with.
#[derive(Clone, Copy)]
pub enum Bound {
    Node(NodeId),
    Number(i128),
}

pub enum Kind {
    /// An instruction, a parameter, a constant or a label.
    Plain(Value),
    /// Its one input, as it is behind a guard.
    Guarded {
        guard: Guard,
        /// Nothing if LLVM does not see what the test says of it.
        constraint: Option<(Predicate, Bound)>,
        /// Those that read it directly.
        uses: Vec<Use>,
    },
    /// What the function returns.
    Result,
}

pub struct Node {
    pub kind: Kind,
    /// One for each operand.
    pub inputs: SmallVec<[NodeId; 3]>,
    /// In the order in which LLVM tells them of a change.
    pub users: SmallVec<[NodeId; 2]>,
    /// Its block, and its place in that block's schedule.
    pub place: Option<(BlockId, usize)>,
}

#[derive(Default)]
pub struct Network {
    pub nodes: PrimaryMap<NodeId, Node>,
    /// Each reachable block's instructions, with the guarded values where LLVM has its copies.
    pub schedule: SecondaryMap<BlockId, Vec<NodeId>>,
    /// Absent if the linker may pick another body for the function.
    pub result: Option<NodeId>,
    pub ids: FxHashMap<Value, NodeId>,
}

impl Network {
    /// That of a parameter, or of an instruction in a reachable block.
    pub fn node_of(&self, value: Value) -> NodeId {
        self.ids[&value]
    }

    /// The value of the function that a node stands for.
    pub fn value(&self, node: NodeId) -> Option<Value> {
        match self.nodes[node].kind {
            Kind::Plain(value) | Kind::Guarded { guard: Guard { subject: value, .. }, .. } => Some(value),
            Kind::Result => None,
        }
    }

    /// The instruction that a node is.
    pub fn inst(&self, node: NodeId) -> Option<InstId> {
        if let Kind::Plain(value) = self.nodes[node].kind { value.as_inst() } else { None }
    }

    /// The node of the function's own result, if `call` calls the function that it is in.
    pub fn recursion(&self, facts: Facts<'_>, call: InstId) -> Option<NodeId> {
        let is_own = facts.function.callee(call) == Some(&facts.function.name);
        self.result.filter(|_| is_own && facts.module.call_matches_callee(facts.function, call))
    }

    /// The call that `node` takes a field of, if it is one such as `sadd.with.overflow`; its operation; and
    /// whether that is signed.
    pub fn checked_arithmetic(&self, function: &Function, node: NodeId) -> Option<(NodeId, Opcode, bool)> {
        self.inst(node).filter(|&inst| function.opcode(inst) == Opcode::ExtractValue)?;
        let call = Some(self.nodes[node].inputs[0]).filter(|&call| self.nodes[call].inputs.len() == 3)?;
        let (opcode, is_signed) = fold::checked_operation(function.intrinsic(self.inst(call)?)?)?;
        Some((call, opcode, is_signed))
    }
}
