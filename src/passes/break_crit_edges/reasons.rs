//! The decision on one critical edge, in words.

use crate::edit::graph::Refusal;
use crate::edit::{Context, Entry, Ledger, Outcome, Reason, Subject};
use crate::ir::{BlockId, ConstId, Edge, Function, InstId, Value};
use crate::passes::wording::{arrow, block_name, listed, traffic};

#[derive(Clone, Copy)]
pub struct CriticalEdge {
    pub edge: Edge,
    pub to: BlockId,
    /// Tells apart the edges from one switch to one block.
    pub case: Option<ConstId>,
    pub successors: usize,
    pub predecessors: usize,
}

#[derive(Clone, Copy)]
pub enum Obstacle {
    OfEdge(Refusal),
    /// Another edge from the same loop would have to be split too, and cannot be.
    OfLoop(Refusal),
}

impl CriticalEdge {
    fn case_text<'f>(&self, function: &'f Function) -> Option<&'f str> {
        Some(&function.constant(Value::Const(self.case?))?.text)
    }
}

pub struct Decision {
    pub critical: CriticalEdge,
    /// The new block, with the phis that keep LCSSA form.
    pub result: Result<(BlockId, Vec<InstId>), Obstacle>,
}

impl Reason for Decision {
    fn outcome(&self) -> Outcome {
        if self.result.is_ok() { Outcome::Rewritten } else { Outcome::Refused }
    }

    fn subject(&self) -> Subject {
        let blocker = match self.result {
            Err(Obstacle::OfEdge(refusal) | Obstacle::OfLoop(refusal)) => refusal.culprit(),
            Ok(_) => None,
        };
        Subject { edge: Some(self.critical.edge), insts: blocker.into_iter().collect(), blocks: Vec::new() }
    }

    fn title(&self, function: &Function) -> String {
        let verb = if self.result.is_ok() { "Split" } else { "Cannot split" };
        // The case comes first, because the list of steps cuts titles short.
        let case = self.critical.case_text(function).map(|case| format!("case {case}: ")).unwrap_or_default();
        format!("{verb} {case}{}", arrow(function, self.critical.edge.from, self.critical.to))
    }

    fn sentence(&self, function: &Function) -> String {
        let CriticalEdge { edge, to, successors, predecessors, .. } = self.critical;
        let from = block_name(function, edge.from);
        let to = block_name(function, to);
        let case =
            self.critical.case_text(function).map(|case| format!(" for case {case}")).unwrap_or_default();
        let edge = format!("{from} → {to}{case}");
        match &self.result {
            Ok((middle, phis)) => {
                let closed = format!(
                    " The edge leaves a loop, so the new block is the exit now, and LCSSA form wants the \
                     values to leave through phis there: {}.",
                    listed(function, phis)
                );
                format!(
                    "The edge {edge} is critical ({from} has {successors} successors, {to} has \
                     {predecessors} predecessors), so it is split by the new block {}.{}",
                    block_name(function, *middle),
                    if phis.is_empty() { "" } else { &closed }
                )
            }
            Err(Obstacle::OfEdge(refusal)) => {
                format!("The critical edge {edge} cannot be split: {}.", refusal.cause(function))
            }
            Err(Obstacle::OfLoop(refusal)) => format!(
                "The critical edge {edge} is not split. While the loop nest is current, the loop's other \
                 edges to {to} must be able to get a block of their own, but {}.",
                refusal.cause(function)
            ),
        }
    }

    fn ledgers(&self, before: &Context<'_>) -> Vec<Ledger> {
        let CriticalEdge { edge, to, successors, predecessors, .. } = self.critical;
        let source = block_name(before.function, edge.from);
        let destination = block_name(before.function, to);
        let test = Ledger {
            title: "Is the edge critical?".into(),
            rows: vec![
                Entry::words(format!("Successors of {source}"), successors),
                Entry::words(format!("Predecessors of {destination}"), predecessors),
            ],
            result: "Both are above 1: critical".into(),
            note: "Code meant for this edge, such as a phi's copy, would run on other edges too if it \
                 stood in either block."
                .into(),
            ..Ledger::default()
        };
        vec![test, traffic(before, &[edge], "How often is it taken?")]
    }
}
