//! The two worklists. A block is read from top to bottom when it becomes executable. After that, an instruction
//! is read again only when something that it depends on has changed. Beliefs only ever admit more, so this ends.
//!
//! The order is LLVM's, because it decides how often a range grows before the solver gives up on it.

use cranelift_entity::{EntitySet, SecondaryMap};

use super::beliefs::Beliefs;
use super::network::{Network, NodeId};
use super::transfer::Transfer;
use crate::analysis::value::{Facts, Lattice};
use crate::ir::{BlockId, Opcode};

/// How often the range of a recursive call's result may grow.
const MAX_WIDENINGS: u32 = 10;

/// One turn of the solver.
pub enum Turn {
    /// A block is taken from the worklist.
    Entered(BlockId),
    Visited(Visit),
    /// The worklists ran empty, and these still had no value.
    GaveUp(Vec<NodeId>),
}

/// What came of reading one node.
pub struct Visit {
    pub node: NodeId,
    /// The node whose belief has changed: itself, or for a `ret` the function's result.
    pub changed: Option<NodeId>,
    /// The range that it would have had, and the limit on growth that forbade it.
    pub widened: Option<(Lattice, u32)>,
    /// The destinations of the edges that have become executable.
    pub opened: Vec<BlockId>,
}

pub struct Solver<'a> {
    network: &'a Network,
    pub beliefs: Beliefs,
    /// The last of each is taken first.
    pub blocks: Vec<BlockId>,
    pub nodes: Vec<NodeId>,
    is_listed: SecondaryMap<NodeId, bool>,
    /// The block that is being read from top to bottom, and how far that has come.
    sweep: Option<(BlockId, usize)>,
    entered: EntitySet<BlockId>,
    /// Entered since the worklists last ran empty.
    unchecked: Vec<BlockId>,
}

impl<'a> Solver<'a> {
    pub fn new(facts: Facts<'_>, network: &'a Network) -> Self {
        let mut beliefs = Beliefs::at_start(facts, network);
        beliefs.executable.insert(facts.function.entry());
        Self {
            network,
            beliefs,
            blocks: vec![facts.function.entry()],
            nodes: Vec::new(),
            is_listed: SecondaryMap::new(),
            sweep: None,
            entered: EntitySet::new(),
            unchecked: Vec::new(),
        }
    }

    pub fn is_listed(&self, node: NodeId) -> bool {
        self.is_listed[node]
    }

    pub fn transfer<'f>(&'f self, facts: Facts<'f>) -> Transfer<'f> {
        Transfer { facts, network: self.network, beliefs: &self.beliefs }
    }

    /// Nothing at the fixed point. Each worklist is emptied before the other has its turn.
    pub fn advance(&mut self, facts: Facts<'_>) -> Option<Turn> {
        if let Some((block, position)) = self.sweep {
            if let Some(&node) = self.network.schedule[block].get(position) {
                let visit = self.visit(facts, node);
                self.sweep = Some((block, position + 1));
                return Some(Turn::Visited(visit));
            }
            if let Some(turn) = self.enter_next() {
                return Some(turn);
            }
        }
        let Some(node) = self.nodes.pop() else { return self.enter_next().or_else(|| self.give_up(facts)) };
        self.is_listed[node] = false;
        Some(Turn::Visited(self.visit(facts, node)))
    }

    fn enter_next(&mut self) -> Option<Turn> {
        self.sweep = self.blocks.pop().map(|block| (block, 0));
        let (block, _) = self.sweep?;
        self.entered.insert(block);
        self.unchecked.push(block);
        Some(Turn::Entered(block))
    }

    /// A node that a sweep has yet to reach needs no place on the list.
    fn list(&mut self, node: NodeId) {
        let Some((block, position)) = self.network.nodes[node].place else { return };
        let is_ahead = self.sweep.is_some_and(|(current, reached)| current == block && position >= reached);
        if self.entered.contains(block) && !is_ahead && !std::mem::replace(&mut self.is_listed[node], true) {
            self.nodes.push(node);
        }
    }

    fn list_users(&mut self, node: NodeId) {
        for &user in &self.network.nodes[node].users {
            self.list(user);
        }
    }

    fn visit(&mut self, facts: Facts<'_>, node: NodeId) -> Visit {
        let network = self.network;
        let opcode = network.inst(node).map(|inst| facts.function.opcode(inst));
        let mut visit = Visit { node, changed: None, widened: None, opened: Vec::new() };
        let target = network.result.filter(|_| opcode == Some(Opcode::Ret)).unwrap_or(node);
        for field in 0..self.beliefs.cells(target).len() {
            if !self.beliefs.field(target, field).is_overdefined() {
                self.update(facts, &mut visit, target, field);
            }
        }
        if visit.changed.is_some() {
            self.list_users(target);
        }
        if let Some((block, _)) =
            network.nodes[node].place.filter(|_| opcode.is_some_and(Opcode::is_terminator))
        {
            visit.opened = self.transfer(facts).feasible_successors(node, block);
            visit.opened.retain(|&to| self.open(facts, block, to));
        }
        visit
    }

    fn update(&mut self, facts: Facts<'_>, visit: &mut Visit, target: NodeId, field: usize) {
        let (transfer, node) = (self.transfer(facts), visit.node);
        let found = match target == node {
            true => transfer.evaluate(node, field),
            false => self.beliefs.field(transfer.inputs(node)[0], field).clone(),
        };
        // A phi may grow once for each edge that brings it a value, and once more.
        let edges = transfer.arriving(node).count() as u32;
        let is_recursion =
            self.network.inst(node).and_then(|call| self.network.recursion(facts, call)).is_some();
        let limit = if is_recursion { Some(MAX_WIDENINGS) } else { (edges > 0).then_some(edges + 1) };
        let cell = &mut self.beliefs.cells_mut(target)[field];
        if cell.merge_widening(facts.module, &found, limit) {
            visit.changed = Some(target);
        }
        match cell {
            Lattice::Range { widenings, .. } => *widenings = edges.max(*widenings),
            Lattice::Overdefined if found.range().is_some() => {
                visit.widened = limit.map(|limit| (found, limit))
            }
            _ => {}
        }
    }

    /// Whether the edge is new. The phis of a block that was executable already have one more value to admit.
    fn open(&mut self, facts: Facts<'_>, from: BlockId, to: BlockId) -> bool {
        if !self.beliefs.edges.insert((from, to)) {
            return false;
        }
        if self.beliefs.executable.insert(to) {
            self.blocks.push(to);
        } else {
            for (&node, _) in self.network.schedule[to].iter().zip(facts.function.phis(to)) {
                self.list(node);
            }
        }
        true
    }

    /// What is computed from `undef` would wait for ever, so it is taken to be anything.
    fn give_up(&mut self, facts: Facts<'_>) -> Option<Turn> {
        let network = self.network;
        let may_stay_unknown = |node: NodeId, beliefs: &Beliefs| {
            network.inst(node).is_some_and(|inst| match facts.function.opcode(inst) {
                Opcode::Load => true,
                Opcode::InsertValue => beliefs.cells(node).len() > 1,
                _ => network.recursion(facts, inst).is_some(),
            })
        };
        let mut stuck = Vec::new();
        for block in std::mem::take(&mut self.unchecked) {
            for &node in &network.schedule[block] {
                if self.beliefs.cells(node).contains(&Lattice::Unknown)
                    && !may_stay_unknown(node, &self.beliefs)
                {
                    for cell in
                        self.beliefs.cells_mut(node).iter_mut().filter(|cell| **cell == Lattice::Unknown)
                    {
                        *cell = Lattice::Overdefined;
                    }
                    self.list_users(node);
                    stuck.push(node);
                }
            }
        }
        (!stuck.is_empty()).then_some(Turn::GaveUp(stuck))
    }
}
