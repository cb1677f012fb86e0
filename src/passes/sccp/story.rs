//! Runs the solver, with a step for each thing that it learns, and keeps its beliefs and worklists in the picture.

use super::beliefs::Beliefs;
use super::board::Board;
use super::network::{Kind, Network, NodeId};
use super::solver::{Solver, Turn, Visit};
use super::wording::predicative;
use crate::analysis::value::Lattice;
use crate::edit::{Edit, Entry, Ledger, Site, Subject};
use crate::ir::{BlockId, InstId, Opcode, Value};
use crate::passes::why::{Why, why};
use crate::passes::wording::{block_name, counted, enumerated};

/// A function with more instructions is solved in one step. Nobody would walk through more.
const MAX_STEPPED: usize = 2000;

/// How many entries of the worklists a ledger shows.
const LISTED: usize = 8;

pub fn tell(edit: &mut Edit<'_>, network: &Network) -> Beliefs {
    let mut solver = Solver::new(edit.facts(), network);
    let size = network.schedule.values().flatten().filter(|&&node| network.inst(node).is_some()).count();
    let is_stepped = edit.is_recording() && size <= MAX_STEPPED;
    while !is_stepped && solver.advance(edit.facts()).is_some() {}
    if !edit.is_recording() {
        return solver.beliefs;
    }
    let mut board =
        Board { edit, network, solver, varying: Vec::new(), is_told: vec![false; network.nodes.len()] };
    board.show_all();
    if is_stepped {
        board.start();
        while let Some(turn) = board.solver.advance(board.edit.facts()) {
            board.follow(turn);
        }
        board.tell_varying();
    }
    board.finish((!is_stepped).then_some(size));
    board.solver.beliefs
}

impl Board<'_, '_> {
    fn start(&mut self) {
        let entry = self.edit.function().entry();
        self.decide(why!(entry; "Start from hope",
            "The solver assumes that only {entry} is executable, and that every instruction's value is \
             unknown: none has been seen. It gives up only as much of that as the code forces it to."));
    }

    fn finish(&mut self, unstepped: Option<usize>) {
        let (function, beliefs) = (self.edit.function(), &self.solver.beliefs);
        let live: Vec<_> = function.blocks().filter(|&block| beliefs.executable.contains(block)).collect();
        let nodes = live.iter().flat_map(|&block| &self.network.schedule[block]);
        let constants =
            nodes.filter(|&&node| self.network.inst(node).is_some() && beliefs.of(node).is_single());
        let reason = why!(live = live.len(), blocks = counted(function.blocks().count(), "block"),
            constants = counted(constants.count(), "constant"); "Reach the fixed point",
            "Both worklists are empty, so all that the solver believes is true. It has reached {live} of \
             {blocks}, and found {constants}.");
        let remark = unstepped.map(|size| {
            why!(size, limit = MAX_STEPPED; "",
                "Its steps are left out, since the function has {size} instructions and the limit is \
                 {limit}.")
        });
        for block in
            function.blocks().filter(|&block| !beliefs.executable.contains(block)).collect::<Vec<_>>()
        {
            self.edit.annotate(Site::Block(block), 0, "never executable".into());
        }
        self.edit.decide(reason.and(remark).accepted());
    }

    fn follow(&mut self, turn: Turn) {
        match turn {
            Turn::Entered(block) => {
                self.tell_varying();
                self.show_block(block, "executable");
            }
            Turn::Visited(visit) => self.follow_visit(visit),
            Turn::GaveUp(nodes) => self.tell_stuck(nodes),
        }
    }

    fn tell_stuck(&mut self, nodes: Vec<NodeId>) {
        self.tell_varying();
        for &node in &nodes {
            self.show_change(node);
        }
        // A guard that got no value is on an edge that is never taken.
        let insts: Vec<_> = nodes.into_iter().filter_map(|node| self.network.inst(node)).collect();
        if !insts.is_empty() {
            self.decide(why!(insts; "Give up on {insts}",
                "The worklists are empty, and {insts} can run but got no value, as happens to what is \
                 computed from undef or poison. The solver takes that for overdefined."));
        }
    }

    fn follow_visit(&mut self, visit: Visit) {
        let node = visit.node;
        let is_first =
            visit.changed.is_some_and(|it| !std::mem::replace(&mut self.is_told[it.as_u32() as usize], true));
        let is_varying = self.solver.beliefs.cells(node).iter().all(Lattice::is_overdefined);
        let is_routine =
            |&inst: &InstId| self.edit.function().opcode(inst) != Opcode::Phi && is_first && is_varying;
        match (visit.changed, self.network.inst(node)) {
            (Some(changed), _) if changed != node => {}
            (Some(_), Some(inst)) if is_routine(&inst) => self.varying.push(inst),
            // A guard that says nothing new is not worth a step.
            (Some(_), None) if is_first && !self.solver.transfer(self.edit.facts()).narrows(node) => {
                self.show_change(node)
            }
            (Some(_), _) => {
                self.tell_varying();
                self.tell_change(&visit);
            }
            (None, _) => self.show_node(node),
        }
        if !visit.opened.is_empty() {
            self.tell_varying();
            self.tell_edges(node, visit.opened);
        }
    }

    fn tell_varying(&mut self) {
        let insts = std::mem::take(&mut self.varying);
        if insts.is_empty() {
            return;
        }
        for &inst in &insts {
            self.show_change(self.network.node_of(Value::Inst(inst)));
        }
        let verb = if insts.len() == 1 { "is" } else { "are" };
        self.decide(why!(verb, insts; "{insts} {verb} overdefined",
            "Nothing that the solver believes limits {insts}. Overdefined means that a value may be \
             anything."));
    }

    fn tell_change(&mut self, visit: &Visit) {
        let node = visit.node;
        let transfer = self.solver.transfer(self.edit.facts());
        let (name, belief) = (transfer.full_name(node), predicative(&transfer.belief(node)));
        let reason = match &visit.widened {
            Some((range, limit)) => {
                why!(name, range = range.to_string(), limit = *limit; "Stop widening {name}",
                "The range of {name} would grow again, to {range}. With that it would pass its limit of \
                 {limit} widenings, so it becomes overdefined. Otherwise the solver might count through a \
                 whole loop.")
            }
            None => {
                let derivation = transfer.derivation(node);
                why!(name, belief, derivation; "{name} is {belief}", "{derivation}")
            }
        };
        let waiting = self.network.nodes[node].users.iter().filter(|&&user| self.solver.is_listed(user));
        let mut waiting: Vec<_> = waiting.map(|&user| transfer.full_name(user)).collect();
        waiting.dedup();
        let remark = (!waiting.is_empty())
            .then(|| why!(users = enumerated(waiting.into_iter()); "", "That puts {users} on the worklist."));
        self.show_change(node);
        self.decide(reason.and(remark).about(self.subject(&[node])));
    }

    fn tell_edges(&mut self, node: NodeId, opened: Vec<BlockId>) {
        let (function, transfer) = (self.edit.function(), self.solver.transfer(self.edit.facts()));
        let Some((from, _)) = self.network.nodes[node].place else { return };
        let cause = match function.choice(from) {
            Some(_)
                if transfer.network.value(transfer.inputs(node)[0]).is_some_and(|it| !it.is_constant()) =>
            {
                transfer.statement(transfer.inputs(node)[0])
            }
            _ => format!("{} is executable", block_name(function, from)),
        };
        let closed = function.successors(from).filter(|&to| !self.solver.beliefs.edges.contains(&(from, to)));
        let closed = crate::edit::graph::distinct(closed);
        let edges: Vec<_> =
            function.edges(from).filter(|&edge| opened.contains(&function.destination(edge))).collect();
        let is_only_way = |to| {
            let mut others = function.predecessors(to).filter(|&other| other != from);
            others.all(|other| !self.solver.beliefs.edges.contains(&(other, to)))
        };
        let fresh: Vec<_> = opened.iter().copied().filter(|&to| is_only_way(to)).collect();
        let phis = opened.iter().flat_map(|&to| function.phis(to));
        let is_listed = |&phi: &InstId| self.solver.is_listed(self.network.node_of(Value::Inst(phi)));
        let phis: Vec<_> = phis.filter(is_listed).collect();
        let subject = Subject {
            blocks: [&[from], &opened[..]].concat(),
            edge: edges.first().copied().filter(|_| opened.len() == 1),
            ..self.subject(&[node])
        };
        let reason = why!(from, cause, edges = if opened.len() == 1 { "edge" } else { "edges" },
            verb = if opened.len() == 1 { "is" } else { "are" }, opened; "{from} can go to {opened}",
            "Since {cause}, the {edges} from {from} to {opened} {verb} executable.")
        .and((!closed.is_empty()).then(|| why!(closed; "", "The way to {closed} stays closed.")))
        .and(
            (!fresh.is_empty())
                .then(|| why!(fresh = fresh.clone(); "", "That puts {fresh} on the worklist.")),
        )
        .and((!phis.is_empty()).then(|| why!(phis = phis.clone(); "", "The solver must read {phis} again.")));
        for edge in edges {
            self.show_edge(edge);
        }
        for block in fresh {
            self.show_block(block, "executable · on the worklist");
        }
        for phi in phis {
            self.show_node(self.network.node_of(Value::Inst(phi)));
        }
        self.show_node(node);
        self.decide(reason.about(subject));
    }

    fn subject(&self, nodes: &[NodeId]) -> Subject {
        let mut subject = Subject::default();
        for &node in nodes {
            match self.network.nodes[node].kind {
                Kind::Guarded { guard, .. } => {
                    subject.insts.push(guard.source);
                    subject.blocks.extend(guard.target);
                }
                _ => subject.insts.extend(self.network.inst(node)),
            }
        }
        subject
    }

    /// A step, with the worklists as they are after it.
    fn decide(&mut self, reason: Why) {
        let (solver, transfer) = (&self.solver, self.solver.transfer(self.edit.facts()));
        let nodes = solver
            .nodes
            .iter()
            .rev()
            .take(LISTED)
            .map(|&node| Entry::words(transfer.full_name(node), "to read again"));
        let blocks = solver.blocks.iter().rev().take(LISTED);
        let blocks =
            blocks.map(|&block| Entry::words(block_name(self.edit.function(), block), "to read whole"));
        let worklists = Ledger {
            title: "Worklists".into(),
            rows: nodes.chain(blocks).collect(),
            result: format!(
                "{} and {} wait",
                counted(solver.nodes.len(), "value"),
                counted(solver.blocks.len(), "block")
            ),
            ..Ledger::default()
        };
        self.edit.decide(reason.accepted().ledger(move |_| worklists.clone()));
    }
}
