//! Giving each block that uses a value its own copy.

use rustc_hash::FxHashMap;

use crate::edit::Edit;
use crate::ir::{BlockId, Function, InstId, Instruction, Position, Use, Value};

/// A use, and the block that needs the value for it.
pub type Need = (Use, BlockId);

/// The uses of `inst` that a copy in another block could serve.
pub fn needs_elsewhere(function: &Function, inst: InstId) -> impl Iterator<Item = Need> {
    let needs = function.uses(Value::Inst(inst)).map(|at| (at, function.block_of_use(at)));
    // Nothing can come before a pad, and a `catchswitch` is alone in its block.
    let is_pad = |inst| function.opcode(inst).is_pad();
    needs.filter(move |&(at, block)| {
        Some(block) != function.block_of(inst) && !is_pad(at.user) && !is_pad(function.terminator(block))
    })
}

/// Starts each needy block with `copy` of `inst`, and erases `inst` if it is left unused. Returns the blocks.
pub fn distribute(edit: &mut Edit<'_>, inst: InstId, copy: &Instruction, needs: &[Need]) -> Vec<BlockId> {
    let operands: Vec<_> = edit.function().operands(inst).collect();
    let mut copies = FxHashMap::default();
    let mut blocks = Vec::new();
    for &(at, block) in needs {
        let copy = *copies.entry(block).or_insert_with(|| {
            blocks.push(block);
            put_first(edit, block, copy.clone(), &operands)
        });
        edit.set_operand(at, Value::Inst(copy));
    }
    if edit.function().is_unused(inst) {
        edit.erase(inst);
    }
    blocks.reverse();
    blocks
}

/// Puts an unnamed instruction as early in `block` as it can go, ahead of debug records too.
pub fn put_first(
    edit: &mut Edit<'_>,
    block: BlockId,
    instruction: Instruction,
    operands: &[Value],
) -> InstId {
    let at = Position::first_free(edit.function(), block);
    let inst = edit.build(at, "", instruction, operands.iter().copied());
    if let Some(next) = at.before {
        edit.move_debug_records(inst, next);
    }
    inst
}

/// What `inst` computes and its source location, without flags or other metadata.
pub fn plain(function: &Function, inst: InstId) -> Instruction {
    let model = function.inst(inst);
    Instruction {
        detail: model.detail.clone(),
        attachments: Vec::from_iter(model.attachment("dbg").cloned()),
        ..Instruction::new(model.opcode, model.ty)
    }
}
