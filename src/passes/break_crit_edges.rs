//! Splits every critical edge, so that code placed on an edge runs on that edge alone.

use cranelift_entity::SecondaryMap;

use super::wording::{arrow, block_name, traffic};
use super::{Action, Pass};
use crate::edit::{Context, Editor, Entry, Ledger, Outcome, Reason, Subject, is_critical, obstacle};
use crate::ir::{BlockId, ConstId, Edge, Function, InstId, Opcode, Value};

pub const PASS: Pass = Pass {
    name: "break-crit-edges",
    summary: "Puts a block on every critical edge",
    action: Action::Transform { run: |editor, _| run(editor), idle: "No edge is critical." },
};

pub const PRESERVING_LCSSA: Pass = Pass {
    name: "break-crit-edges<preserve-lcssa>",
    summary: "The same, with new phis where a split would break LCSSA form",
    ..PASS
};

/// LLVM copies loop metadata to every new branch, whether or not that is a latch.
const INHERITED_METADATA: &[&str] = &["dbg", "llvm.loop"];

pub fn run(editor: &mut Editor<'_>) {
    for critical in critical_edges(editor.function()) {
        match obstacle(editor.function(), critical.edge) {
            Some(obstacle) => editor.decide(Decision { critical, result: Err(obstacle) }),
            None => editor.step(|edit| Decision {
                critical,
                result: Ok(edit.split_edge(critical.edge, INHERITED_METADATA)),
            }),
        }
    }
}

#[derive(Clone, Copy)]
struct CriticalEdge {
    edge: Edge,
    to: BlockId,
    /// Tells apart the edges from one switch to one block.
    case: Option<ConstId>,
    successors: usize,
    predecessors: usize,
}

/// A split leaves every block with as many edges as it had, so the list can be made first.
fn critical_edges(function: &Function) -> Vec<CriticalEdge> {
    let mut predecessors = SecondaryMap::<BlockId, usize>::new();
    function.blocks().flat_map(|block| function.successors(block)).for_each(|to| predecessors[to] += 1);
    let edges =
        function.blocks().flat_map(|block| function.edges(block)).filter(|&edge| is_critical(function, edge));
    let describe = |edge: Edge| {
        let to = function.destination(edge);
        CriticalEdge {
            edge,
            to,
            case: function.case_of(edge),
            successors: function.successors(edge.from).len(),
            predecessors: predecessors[to],
        }
    };
    edges.map(describe).collect()
}

impl CriticalEdge {
    fn case_text<'f>(&self, function: &'f Function) -> Option<&'f str> {
        Some(&function.constant(Value::Const(self.case?))?.text)
    }
}

struct Decision {
    critical: CriticalEdge,
    /// The new block, or the instruction that is in the way.
    result: Result<BlockId, InstId>,
}

impl Reason for Decision {
    fn outcome(&self) -> Outcome {
        if self.result.is_ok() { Outcome::Rewritten } else { Outcome::Refused }
    }

    fn subject(&self) -> Subject {
        Subject {
            edge: Some(self.critical.edge),
            insts: self.result.err().into_iter().collect(),
            blocks: Vec::new(),
        }
    }

    fn title(&self, function: &Function) -> String {
        let verb = if self.result.is_ok() { "Split" } else { "Cannot split" };
        // The case comes first, because the list of steps cuts titles short.
        let case = self.critical.case_text(function).map(|case| format!("case {case}: ")).unwrap_or_default();
        format!("{verb} {case}{}", arrow(function, self.critical.edge.from, self.critical.to))
    }

    fn sentence(&self, function: &Function) -> String {
        let CriticalEdge { edge, to, successors, predecessors, .. } = self.critical;
        let (from, to) = (block_name(function, edge.from), block_name(function, to));
        let case =
            self.critical.case_text(function).map(|case| format!(" for case {case}")).unwrap_or_default();
        let edge = format!("{from} → {to}{case}");
        match self.result.map_err(|obstacle| function.opcode(obstacle)) {
            Ok(middle) => format!(
                "The edge {edge} is critical ({from} has {successors} successors, {to} has {predecessors} \
                 predecessors), so it is split by the new block {}.",
                block_name(function, middle)
            ),
            Err(Opcode::IndirectBr) => format!(
                "The critical edge {edge} cannot be split: an indirectbr jumps to the address of {to} \
                 itself, and would never reach a new block."
            ),
            Err(pad) => format!(
                "The critical edge {edge} cannot be split: {to} starts with a {}, which unwinding must \
                 enter directly.",
                pad.keyword()
            ),
        }
    }

    fn ledgers(&self, before: &Context<'_>) -> Vec<Ledger> {
        let CriticalEdge { edge, to, successors, predecessors, .. } = self.critical;
        let (source, destination) = (block_name(before.function, edge.from), block_name(before.function, to));
        let test = Ledger {
            title: "Is the edge critical?".into(),
            rows: vec![
                Entry::words(format!("Successors of {source}"), successors),
                Entry::words(format!("Predecessors of {destination}"), predecessors),
            ],
            result: "Both are above 1: critical".into(),
            note: "Code meant for this edge, such as a phi's copy, would run on other edges too if it stood in either block.".into(),
            ..Ledger::default()
        };
        vec![test, traffic(before, &[edge], "How often is it taken?")]
    }
}
