//! Finds edges that defeat themselves. In `if (++n >= MAX) n = 0;` the edge to the reset makes its own
//! condition false in the next iteration, so it is taken at most every other time.

use rustc_hash::FxHashSet;

use crate::analysis::Loops;
use crate::analysis::value::fold;
use crate::ir::{BlockId, Constant, Function, Module, Opcode, Value};

pub fn successors(module: &Module, function: &Function, loops: &Loops, block: BlockId) -> Vec<BlockId> {
    find(module, function, loops, block).unwrap_or_default()
}

fn find(module: &Module, function: &Function, loops: &Loops, block: BlockId) -> Option<Vec<BlockId>> {
    let around = loops.innermost(block)?;
    let compare = function.branch_condition(block)?.as_inst()?;
    let predicate = function.inst(compare).predicate()?;
    let limit = function.constant(function.operand(compare, 1))?;

    // The condition must be a phi, put through arithmetic with constants.
    let in_loop = |value: Value| {
        value.as_inst().filter(|&i| function.block_of(i).is_some_and(|b| loops.contains(around, b)))
    };
    let mut chain = Vec::new();
    let mut source = in_loop(function.operand(compare, 0))?;
    while function.opcode(source).is_binary() {
        chain.push((function.opcode(source), function.constant(function.operand(source, 1))?));
        source = in_loop(function.operand(source, 0))?;
    }
    let outcome = |start: &Constant| {
        let mut result = start.clone();
        for &(opcode, right) in chain.iter().rev() {
            result = fold::binary(&module.types, opcode, &result, right)?;
        }
        Some(fold::compare(module, predicate, &result, limit)?.splat_value()? != 0)
    };

    let if_true = function.successors(block).next()?;
    let if_false = function.successors(block).nth(1)?;
    let mut phis = vec![function.defined_by(Value::Inst(source), Opcode::Phi)?];
    let mut seen: FxHashSet<_> = phis.iter().copied().collect();
    let mut found = Vec::new();
    while let Some(phi) = phis.pop() {
        for (value, from) in function.incoming(phi).filter(|&(_, from)| loops.contains(around, from)) {
            phis.extend(function.defined_by(value, Opcode::Phi).filter(|&next| seen.insert(next)));
            let next_time = function.constant(value).and_then(outcome);
            if next_time.is_some_and(|taken| from == if taken { if_false } else { if_true }) {
                found.push(from);
            }
        }
    }
    Some(found)
}
