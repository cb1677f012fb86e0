//! The rewrites that are tried on a block, and what they read of its terminator.

mod constant_conditions;
mod duplication;
mod guards;
mod hints;
mod implied;
mod known_comparisons;
mod loads;
mod own_selects;
mod phi_selects;
mod threading;
mod two_blocks;
mod unanimous;
mod xors;

use super::State;
use super::known::Wanted;
use crate::analysis::alias::strip_casts;
use crate::edit::Edit;
use crate::edit::graph::distinct;
use crate::ir::{BlockId, Function, Opcode, Value};

/// Says whether it has changed the function.
type Transform = fn(&mut Edit<'_>, &mut State<'_>, BlockId) -> bool;

/// In LLVM's order. After a change, the block is tried again from the top.
pub const TRANSFORMS: &[Transform] = &[
    own_selects::unfold,
    guards::thread,
    constant_conditions::fold,
    known_comparisons::replace,
    phi_selects::unfold,
    loads::reuse,
    hints::pass_back,
    threading::thread,
    duplication::branch_on_phi,
    xors::simplify,
    implied::fold,
];

/// What the terminator of `block` chooses by.
fn condition(function: &Function, block: BlockId) -> Option<Value> {
    let choice = function.choice(block).filter(|_| function.successors(block).len() > 0)?;
    Some(if ends_in(function, block, Opcode::IndirectBr) { strip_casts(function, choice) } else { choice })
}

fn wanted_by(function: &Function, block: BlockId) -> Wanted {
    if ends_in(function, block, Opcode::IndirectBr) { Wanted::BlockAddress } else { Wanted::Integer }
}

fn ends_in(function: &Function, block: BlockId, opcode: Opcode) -> bool {
    function.opcode(function.terminator(block)) == opcode
}

fn unfrozen(function: &Function, value: Value) -> Value {
    function.defined_by(value, Opcode::Freeze).map_or(value, |freeze| function.operand(freeze, 0))
}

/// Where a branch on an undefined value is sent: to the successor that has the fewest predecessors.
fn loneliest_successor(function: &Function, block: BlockId) -> BlockId {
    let successors = distinct(function.successors(block)).into_iter();
    successors.min_by_key(|&to| function.predecessors(to).count()).expect("a successor")
}
