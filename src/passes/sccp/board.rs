//! The solver, and the marks that show its state in the picture.

use smol_str::format_smolstr;

use super::network::{Kind, Network, NodeId};
use super::solver::Solver;
use crate::analysis::value::Lattice;
use crate::edit::{Edit, Place, Site};
use crate::ir::{BlockId, Edge, InstId, Value};

pub struct Board<'s, 'e> {
    pub edit: &'s mut Edit<'e>,
    pub network: &'s Network,
    pub solver: Solver<'s>,
    /// Found to be overdefined at first sight, one after the other, and not yet shown. They share a step.
    pub varying: Vec<InstId>,
    /// Whether each node has had a belief of its own yet.
    pub is_told: Vec<bool>,
}

impl Board<'_, '_> {
    pub fn show_all(&mut self) {
        for block in self.edit.function().blocks().collect::<Vec<_>>() {
            let is_executable = self.solver.beliefs.executable.contains(block);
            self.show_block(block, if is_executable { "executable" } else { "not reached" });
            for edge in self.edit.function().edges(block) {
                if self.solver.beliefs.edges.contains(&(block, self.edit.function().destination(edge))) {
                    self.show_edge(edge);
                }
            }
        }
        for node in self.network.nodes.keys() {
            self.show_node(node);
        }
    }

    pub fn show_block(&mut self, block: BlockId, state: &str) {
        self.edit.annotate(Site::Block(block), 0, state.into());
    }

    pub fn show_edge(&mut self, edge: Edge) {
        self.edit.mark(Place::Edge(edge), |mark| mark.is_executable = true);
    }

    pub fn show_change(&mut self, node: NodeId) {
        self.show_node(node);
        self.show_listed(node);
    }

    pub fn show_listed(&mut self, node: NodeId) {
        for &user in &self.network.nodes[node].users {
            if self.solver.is_listed(user) {
                self.show_node(user);
            }
        }
    }

    pub fn show_node(&mut self, node: NodeId) {
        let (function, transfer) = (self.edit.function(), self.solver.transfer(self.edit.facts()));
        let cells = self.solver.beliefs.cells(node);
        let says_nothing = cells.iter().all(|cell| matches!(cell, Lattice::Unknown | Lattice::Overdefined));
        let (site, name, is_shown) = match self.network.nodes[node].kind {
            Kind::Plain(Value::Inst(inst)) if self.network.nodes[node].place.is_some() => {
                (Site::Inst(inst), transfer.name(node), !cells.is_empty())
            }
            Kind::Plain(Value::Param(_)) => {
                (Site::Block(function.entry()), transfer.name(node), !says_nothing)
            }
            Kind::Guarded { guard, .. } => {
                match guard.target.filter(|&to| function.single_predecessor(to).is_some()) {
                    Some(to) => (Site::Block(to), transfer.name(node) + " here", !says_nothing),
                    None => {
                        let is_news = !says_nothing && transfer.narrows(node);
                        (Site::Inst(guard.source), transfer.full_name(node), is_news)
                    }
                }
            }
            _ => return,
        };
        let text = match (is_shown, self.solver.is_listed(node)) {
            (true, false) => format_smolstr!("{name}: {}", transfer.belief(node)),
            (true, true) => format_smolstr!("{name}: {} · queued", transfer.belief(node)),
            (false, true) if self.network.inst(node).is_some() => "queued".into(),
            (false, _) => "".into(),
        };
        self.edit.annotate(site, node.as_u32() + 1, text);
    }
}
