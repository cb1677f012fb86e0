//! Copies a right shift next to each use that keeps only its low bits: together they extract a bit field.

use rustc_hash::FxHashMap;

use super::copies::{plain, put_first};
use crate::edit::Edit;
use crate::ir::{BlockId, Function, InstId, Opcode, Position, Use, Value, wrap_unsigned};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform = Transform {
    name: "shifts",
    hook: Hook::Inst(|opcode| matches!(opcode, Opcode::LShr | Opcode::AShr), run),
};

/// A use that gets a copy of the shift, and of the `trunc` between the two if there is one.
struct Move {
    at: Use,
    block: BlockId,
    trunc: Option<InstId>,
}

fn run(edit: &mut Edit<'_>, state: &mut State, shift: InstId) -> bool {
    let Some(extraction) = state.machine.bit_field_extraction() else { return false };
    if edit.function().int_value(edit.function().operand(shift, 1)).is_none() {
        return false;
    }
    let moves = moves(edit, state, shift);
    if moves.is_empty() && !edit.function().is_unused(shift) {
        return false;
    }
    let target = state.machine.arch.name();
    edit.step(|edit| match carry_out(edit, shift, &moves) {
        blocks if blocks.is_empty() => why!(shift; "Drop {shift}", "Nothing uses this shift."),
        blocks => why!(shift, blocks, target, extraction; "Sink the shift {shift}",
            "Only the low bits of {shift} are wanted in {blocks}. With a copy there, {target} shifts and \
             masks in one instruction, such as '{extraction}'."),
    });
    true
}

fn moves(edit: &Edit<'_>, state: &State, shift: InstId) -> Vec<Move> {
    let module = edit.module();
    let function = edit.function();
    let is_legal = |inst| state.machine.is_legal(module, function.inst(inst).ty);
    let elsewhere =
        |at: Use| function.block_of(at.user).filter(|&block| Some(block) != function.block_of(shift));
    let mut moves = Vec::new();
    for at in function.uses(Value::Inst(shift)).filter(|at| keeps_low_bits(edit, at.user)) {
        if let Some(block) = elsewhere(at) {
            moves.push(Move { at, block, trunc: None });
        } else if function.opcode(at.user) == Opcode::Trunc && is_legal(shift) && !is_legal(at.user) {
            // An operation on a type that no register has clears the upper bits again, wherever it is.
            let trunc = Some(at.user);
            let uses = function.uses(Value::Inst(at.user));
            let narrow = uses.filter(|at| is_operation(function, at.user) && !is_legal(at.user));
            moves.extend(narrow.filter_map(|at| Some(Move { at, block: elsewhere(at)?, trunc })));
        }
    }
    moves
}

fn keeps_low_bits(edit: &Edit<'_>, user: InstId) -> bool {
    let function = edit.function();
    let is_low_mask = || {
        let bits = edit.module().types.int_width(function.inst(user).ty)?;
        let mask = wrap_unsigned(function.int_value(function.operand(user, 1))?, bits);
        Some(mask & mask.wrapping_add(1) == 0)
    };
    function.opcode(user) == Opcode::Trunc
        || function.opcode(user) == Opcode::And && is_low_mask() == Some(true)
}

/// Whether instruction selection makes one node of it, whose type it may have to widen.
fn is_operation(function: &Function, inst: InstId) -> bool {
    use Opcode::*;
    let opcode = function.opcode(inst);
    opcode.is_binary()
        || opcode.is_cast()
        || matches!(opcode, ICmp | Select | Freeze | InsertElement | ExtractElement | InsertValue)
}

/// Returns the blocks that got a copy.
fn carry_out(edit: &mut Edit<'_>, shift: InstId, moves: &[Move]) -> Vec<BlockId> {
    let operands: Vec<_> = edit.function().operands(shift).collect();
    let mut copies = FxHashMap::default();
    let mut blocks = Vec::new();
    for &Move { at, block, trunc } in moves {
        // A `trunc` comes along only with the shift. Other uses in the block wait for the next round.
        if trunc.is_some() && copies.contains_key(&block) {
            continue;
        }
        let mut copy = *copies.entry(block).or_insert_with(|| {
            blocks.push(block);
            let copy = plain(edit.function(), shift);
            put_first(edit, block, copy, &operands)
        });
        if let Some(trunc) = trunc {
            let position = Position::after(edit.function(), copy);
            let trunc = plain(edit.function(), trunc);
            copy = edit.build(position, "", trunc, [Value::Inst(copy)]);
        }
        edit.set_operand(at, Value::Inst(copy));
    }
    if edit.function().is_unused(shift) {
        edit.erase(shift);
    }
    blocks.reverse();
    blocks
}
