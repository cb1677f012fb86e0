//! Speculates around phis, as LLVM 12's SpeculateAroundPHIs did.
//!
//! A constant that enters a phi must be put into a register. If the phi's users are copied into the
//! predecessors, the constant becomes an immediate operand for free. That pays when the copies cost no
//! more than the constants did. Each phi with an integer constant is a candidate, and passes three
//! tests: its users are safe to copy, its constants fold cheaply, and the copies are worth it.

mod profit;
mod reasons;
mod rewrite;
mod safety;
mod savings;

use self::profit::Price;
use self::safety::{Hazard, Safety};
use self::savings::Savings;
use super::{Action, Pass};
use crate::analysis::Cfg;
use crate::edit::Edit;
use crate::ir::{BlockId, Function, InstId, Opcode, Value};
use crate::target::cost::Llvm12;

pub const PASS: Pass = Pass {
    name: "spec-phis",
    summary: "Copies a phi's users into the predecessors, where its constants fold",
    action: Action::Transform { run: |edit, _| run(edit), idle: "No phi has an integer constant." },
};

/// A phi with an integer constant, and what became of it.
struct Candidate {
    phi: InstId,
    block: BlockId,
    savings: Savings,
    verdict: Verdict,
}

enum Verdict {
    /// Its constants cost nothing as they are.
    AlreadyFree,
    Unsafe(Hazard),
    /// The constant in this row of the savings costs more in the users than in a register.
    DoesNotFold(usize),
    /// No copy can be put on the edge from this block, which ends in this opcode.
    BlockedEdge(BlockId, Opcode),
    OnePredecessor,
    Unused,
    TooCostly(Price),
    Accepted(Price),
}

/// The accepted phis of one block.
pub struct Plan {
    block: BlockId,
    phis: Vec<InstId>,
    predecessors: Vec<BlockId>,
}

pub fn run(edit: &mut Edit<'_>) {
    let target = Llvm12::of(edit.module());
    let cfg = Cfg::of(edit.function());
    for &block in cfg.reverse_postorder() {
        if let Some(plan) = judge_phis(edit, &target, block) {
            rewrite::speculate(edit, &cfg, plan);
        }
    }
}

/// Takes a step for each candidate of the block.
fn judge_phis(edit: &mut Edit<'_>, target: &Llvm12, block: BlockId) -> Option<Plan> {
    let module = edit.module();
    let function = edit.function();
    let mut safety = Safety::new(module, function, block);
    let mut judged = Vec::new();
    let mut viable = Vec::new();
    for phi in function.phis(block) {
        let Some(savings) = Savings::of(module, function, target, phi) else { continue };
        let refusal = (savings.is_free().then_some(Verdict::AlreadyFree))
            .or_else(|| safety.hazard_for_users(phi).map(Verdict::Unsafe))
            .or_else(|| savings.first_loss().map(Verdict::DoesNotFold))
            .or_else(|| misfit(function, phi));
        match refusal {
            Some(verdict) => judged.push(Candidate { phi, block, savings, verdict }),
            None => viable.push((phi, savings)),
        }
    }
    let predecessors =
        viable.first().map(|(phi, _)| rewrite::distinct_predecessors(function, *phi)).unwrap_or_default();
    judged.extend(profit::weigh(module, function, target, block, viable, predecessors.len()));

    let accepted = judged.iter().filter(|candidate| matches!(candidate.verdict, Verdict::Accepted(_)));
    let accepted: Vec<_> = accepted.map(|candidate| candidate.phi).collect();
    for candidate in judged {
        edit.decide(candidate);
    }
    (!accepted.is_empty()).then_some(Plan { block, phis: accepted, predecessors })
}

/// Why there is nowhere to copy to, or nothing to copy.
fn misfit(function: &Function, phi: InstId) -> Option<Verdict> {
    use Opcode::{CallBr, CatchSwitch, IndirectBr, Invoke};
    let blocks = function.inst(phi).incoming_blocks();
    let mut ends = blocks.iter().map(|&from| (from, function.opcode(function.terminator(from))));
    if let Some((from, end)) = ends.find(|(_, end)| matches!(end, IndirectBr | Invoke | CallBr | CatchSwitch))
    {
        Some(Verdict::BlockedEdge(from, end))
    } else if blocks.iter().all(|&from| from == blocks[0]) {
        Some(Verdict::OnePredecessor)
    } else {
        function.uses(Value::Inst(phi)).next().is_none().then_some(Verdict::Unused)
    }
}
