//! Builds the network, by a walk down the dominator tree that knows which guards hold.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::guards::{Guard, Test, guards_of};
use super::network::{Bound, Kind, Network, Node, NodeId};
use crate::analysis::Dominators;
use crate::analysis::value::Facts;
use crate::ir::{BlockId, Function, InstId, Opcode, Predicate, Use, Value};

/// A guard that holds where the walk is. It gets its node when a use needs it.
struct Open {
    guard: Guard,
    node: Option<NodeId>,
    /// The guard of the same value that it lies in.
    outer: Option<usize>,
    /// That of the block where it starts to hold, in the dominator tree.
    depth: usize,
}

struct Builder<'a> {
    function: &'a Function,
    network: Network,
    open: Vec<Open>,
    innermost: FxHashMap<Value, usize>,
    /// The guarded nodes of each terminator and assumption.
    guarded: FxHashMap<InstId, Vec<NodeId>>,
}

impl Network {
    pub fn of(facts: Facts<'_>, dominators: &Dominators) -> Self {
        let function = facts.function;
        let network = Self::default();
        let mut builder = Builder {
            function,
            network,
            open: Vec::new(),
            innermost: FxHashMap::default(),
            guarded: FxHashMap::default(),
        };
        builder.network.result =
            facts.module.is_exact_definition(function).then(|| builder.add(Kind::Result));
        for param in function.params.keys() {
            builder.plain(Value::Param(param));
        }
        builder.wire_inputs(dominators);
        builder.lay_out(dominators);
        builder.wire_users(facts);
        builder.network
    }
}

impl Builder<'_> {
    fn add(&mut self, kind: Kind) -> NodeId {
        self.network.nodes.push(Node { kind, inputs: SmallVec::new(), users: SmallVec::new(), place: None })
    }

    fn plain(&mut self, value: Value) -> NodeId {
        self.network.ids.get(&value).copied().unwrap_or_else(|| {
            let node = self.add(Kind::Plain(value));
            self.network.ids.insert(value, node);
            node
        })
    }

    /// Walks down the dominator tree. A phi reads its value at the end of the block that it comes from.
    fn wire_inputs(&mut self, dominators: &Dominators) {
        let function = self.function;
        let mut phi_uses = SecondaryMap::<BlockId, Vec<(BlockId, Use)>>::new();
        for (block, _) in dominators.preorder() {
            for inst in function.insts(block) {
                let node = self.plain(Value::Inst(inst));
                self.network.nodes[node].inputs =
                    function.operands(inst).map(|value| self.plain(value)).collect();
                for (index, &from) in function.inst(inst).incoming_blocks().iter().enumerate() {
                    phi_uses[from].push((block, Use::new(inst, index)));
                }
            }
        }
        let mut on_entry = FxHashMap::<BlockId, Vec<Guard>>::default();
        for (block, depth) in dominators.preorder() {
            self.close_from(depth);
            self.enter(on_entry.remove(&block).unwrap_or_default(), depth);
            let mut on_edges = FxHashMap::<BlockId, Vec<Guard>>::default();
            for inst in function.insts(block).filter(|&inst| function.opcode(inst) != Opcode::Phi) {
                for index in 0..function.operands(inst).len() {
                    self.wire(Use::new(inst, index));
                }
                for guard in guards_of(function, inst, block) {
                    match guard.target {
                        None => self.enter([guard], depth),
                        Some(to) if function.single_predecessor(to).is_some() => {
                            on_entry.entry(to).or_default().push(guard)
                        }
                        Some(to) => on_edges.entry(to).or_default().push(guard),
                    }
                }
            }
            for edge in phi_uses[block].chunk_by(|one, other| one.0 == other.0) {
                self.enter(on_edges.remove(&edge[0].0).unwrap_or_default(), depth + 1);
                for &(_, at) in edge {
                    self.wire(at);
                }
                self.close_from(depth + 1);
            }
        }
    }

    fn enter(&mut self, guards: impl IntoIterator<Item = Guard>, depth: usize) {
        for guard in guards {
            let outer = self.innermost.insert(guard.subject, self.open.len());
            self.open.push(Open { guard, node: None, outer, depth });
        }
    }

    fn close_from(&mut self, depth: usize) {
        while let Some(Open { guard, outer, .. }) = self.open.pop_if(|open| open.depth >= depth) {
            self.innermost.remove(&guard.subject);
            self.innermost.extend(outer.map(|outer| (guard.subject, outer)));
        }
    }

    /// Lets a use read its value through all the guards that hold.
    fn wire(&mut self, at: Use) {
        let value = self.function.operand(at.user, at.index as usize);
        let Some(&innermost) = self.innermost.get(&value) else { return };
        let chain = std::iter::successors(Some(innermost), |&index| self.open[index].outer);
        let fresh: Vec<_> = chain.take_while(|&index| self.open[index].node.is_none()).collect();
        let known = fresh.last().map_or(Some(innermost), |&outermost| self.open[outermost].outer);
        let tested = known.and_then(|index| self.open[index].node).unwrap_or(self.network.node_of(value));
        let mut source = tested;
        for index in fresh.into_iter().rev() {
            let guard = self.open[index].guard;
            let node = self.add(Kind::Guarded {
                guard,
                constraint: self.constraint(guard, tested),
                uses: Vec::new(),
            });
            self.network.nodes[node].inputs.push(source);
            self.network.nodes[source].users.push(node);
            self.guarded.entry(guard.source).or_default().push(node);
            self.open[index].node = Some(node);
            source = node;
        }
        let user = self.network.node_of(Value::Inst(at.user));
        self.network.nodes[user].inputs[at.index as usize] = source;
        self.network.nodes[source].users.push(user);
        if let Kind::Guarded { uses, .. } = &mut self.network.nodes[source].kind {
            uses.push(at);
        }
    }

    /// LLVM believes a test only if that has read the very node `tested`.
    fn constraint(&self, guard: Guard, tested: NodeId) -> Option<(Predicate, Bound)> {
        let (function, network) = (self.function, &self.network);
        let is_unguarded = tested == network.node_of(guard.subject);
        let (condition, is_true) = match guard.test {
            Test::Case(case) => {
                return is_unguarded
                    .then_some((Predicate::Eq, Bound::Number(function.int_value(Value::Const(case))?)));
            }
            Test::Condition(condition, is_true) if condition == guard.subject => {
                return is_unguarded.then_some((Predicate::Eq, Bound::Number(is_true.into())));
            }
            Test::Condition(condition, is_true) => (condition, is_true),
        };
        let compare =
            function.defined_by(condition, Opcode::ICmp).and_then(|it| function.inst(it).predicate());
        let (predicate, bound) = match (compare, &network.nodes[network.node_of(condition)].inputs[..]) {
            (None, &[wide]) if wide == tested => (Predicate::Ne, Bound::Number(0)),
            (Some(predicate), &[left, right]) if left == tested => (predicate, Bound::Node(right)),
            (Some(predicate), &[left, right]) if right == tested => (predicate.swapped(), Bound::Node(left)),
            _ => return None,
        };
        Some((if is_true { predicate } else { predicate.inverse(Opcode::ICmp) }, bound))
    }

    fn lay_out(&mut self, dominators: &Dominators) {
        for (block, _) in dominators.preorder() {
            let mut schedule = Vec::new();
            for inst in self.function.insts(block) {
                let guarded = self.guarded.remove(&inst).unwrap_or_default();
                let at = schedule.len()
                    + if self.function.opcode(inst).is_terminator() { guarded.len() } else { 0 };
                schedule.extend(guarded);
                schedule.insert(at, self.network.node_of(Value::Inst(inst)));
            }
            for (position, &node) in schedule.iter().enumerate() {
                self.network.nodes[node].place = Some((block, position));
            }
            self.network.schedule[block] = schedule;
        }
    }

    /// Newest first, as in a use list. Those that depend on a node without being its users come last.
    fn wire_users(&mut self, facts: Facts<'_>) {
        let network = &mut self.network;
        let mut dependents = Vec::new();
        for node in network.nodes.keys().collect::<Vec<_>>() {
            network.nodes[node].users.reverse();
            match network.nodes[node].kind {
                Kind::Plain(value @ (Value::Inst(_) | Value::Param(_))) => {
                    for at in self.function.uses(value) {
                        let user = network.ids.get(&Value::Inst(at.user)).copied();
                        let user = user
                            .filter(|&user| network.nodes[user].inputs.get(at.index as usize) == Some(&node));
                        network.nodes[node].users.extend(user);
                    }
                }
                Kind::Guarded { constraint: Some((_, Bound::Node(bound))), .. } => {
                    dependents.push((bound, node))
                }
                _ => {}
            }
            let Some(inst) = network.inst(node).filter(|_| network.nodes[node].place.is_some()) else {
                continue;
            };
            dependents.extend(network.recursion(facts, inst).map(|result| (result, node)));
            if let Some((call, ..)) = network.checked_arithmetic(self.function, node) {
                dependents.extend(network.nodes[call].inputs[..2].iter().map(|&argument| (argument, node)));
            }
        }
        for (source, dependent) in dependents {
            network.nodes[source].users.push(dependent);
        }
    }
}
