//! What a branch or an assumption says of a value in the code behind it: LLVM's `PredicateInfo`.

use rustc_hash::FxHashMap;

use crate::edit::graph::cases;
use crate::ir::{BlockId, ConstId, Flag, Function, InstId, Opcode, Value};

/// How many parts of one condition LLVM reads.
const MAX_CONDITIONS: usize = 8;

#[derive(Clone, Copy)]
pub enum Test {
    /// The condition has this value. It is the subject itself, or is made from it.
    Condition(Value, bool),
    /// A `switch` on the subject has taken this case.
    Case(ConstId),
}

#[derive(Clone, Copy)]
pub struct Guard {
    pub subject: Value,
    pub test: Test,
    /// The terminator, or the `llvm.assume`.
    pub source: InstId,
    /// Where the edge leads. Nothing for an assumption.
    pub target: Option<BlockId>,
}

/// Those that hold after `inst`, or on one of its edges.
pub fn guards_of(function: &Function, inst: InstId, block: BlockId) -> Vec<Guard> {
    let guarded = |condition, is_true, target| {
        let subjects = subjects(function, condition, is_true).into_iter();
        subjects.map(move |(subject, part)| Guard {
            subject,
            test: Test::Condition(part, is_true),
            source: inst,
            target,
        })
    };
    let mut guards = Vec::new();
    match function.opcode(inst) {
        Opcode::Br => {
            let targets: Vec<_> = function.successors(block).collect();
            if let (Some(condition), &[yes, no]) = (function.branch_condition(block), &targets[..])
                && yes != no
            {
                let edges = [(true, yes), (false, no)].into_iter().filter(|&(_, to)| to != block);
                guards.extend(edges.flat_map(|(is_true, to)| guarded(condition, is_true, Some(to))));
            }
        }
        Opcode::Switch => {
            let mut edges = FxHashMap::<_, usize>::default();
            for to in function.successors(block) {
                *edges.entry(to).or_default() += 1;
            }
            let subject = function.operand(inst, 0);
            let alone = cases(function, block).into_iter().filter(|case| edges[&case.to] == 1);
            guards.extend(alone.map(|case| Guard {
                subject,
                test: Test::Case(case.value),
                source: inst,
                target: Some(case.to),
            }));
        }
        Opcode::Call if function.calls_intrinsic(inst, "assume") => {
            guards.extend(guarded(function.operand(inst, 0), true, None));
        }
        _ => {}
    }
    // The test is one use, and only another can profit.
    guards.retain(|guard| function.uses(guard.subject).nth(1).is_some());
    guards
}

/// Each value that `condition` being `is_true` speaks of, with the part of the condition that does.
fn subjects(function: &Function, condition: Value, is_true: bool) -> Vec<(Value, Value)> {
    let mut found = Vec::new();
    let mut seen = Vec::new();
    let mut pending = vec![condition];
    while let Some(part) = pending.pop().filter(|_| seen.len() < MAX_CONDITIONS) {
        if seen.contains(&part) {
            continue;
        }
        seen.push(part);
        found.push((part, part));
        let Some(inst) = part.as_inst() else { continue };
        let operand = |index| function.operand(inst, index);
        match (function.opcode(inst), is_true) {
            (Opcode::And, true) | (Opcode::Or, false) => pending.extend([operand(1), operand(0)]),
            (Opcode::Select, true) if function.int_value(operand(2)) == Some(0) => {
                pending.extend([operand(1), operand(0)])
            }
            (Opcode::Select, false) if function.int_value(operand(1)) == Some(-1) => {
                pending.extend([operand(2), operand(0)])
            }
            (Opcode::ICmp | Opcode::FCmp, _) if operand(0) != operand(1) => {
                found.extend([(operand(0), part), (operand(1), part)])
            }
            (Opcode::Trunc, _) if function.inst(inst).has_flag(Flag::NUW) => found.push((operand(0), part)),
            _ => {}
        }
    }
    found
}
