//! Turns a `select` back into a branch if a phi of its block, with a constant entry, decides it. The edge with the
//! constant can then be threaded past that branch. Where none is, `simplifycfg` makes the `select` again.

use super::State;
use crate::analysis::patterns::logical;
use crate::edit::Edit;
use crate::ir::{BlockId, InstId, Instruction, Opcode, Position, Types, Use, Value};
use crate::passes::jump_threading::profile::{fraction, inherited};
use crate::passes::why::why;

pub fn unfold(edit: &mut Edit<'_>, state: &mut State<'_>, block: BlockId) -> bool {
    let (module, function) = (edit.module(), edit.function());
    let found = function.phis(block).filter(|_| !state.is_header(block)).find_map(|phi| {
        let (constant, from) =
            function.incoming(phi).find(|&(value, _)| function.int_value(value).is_some())?;
        Some((
            phi,
            constant,
            from,
            function.uses(Value::Inst(phi)).find_map(|at| decided_select(edit, block, at))?,
        ))
    });
    // MemorySanitizer would report a branch on an uninitialised value, which a select merely passes on.
    let Some((phi, constant, from, select)) =
        found.filter(|_| !module.has_attribute(&function.attributes, "sanitize_memory"))
    else {
        return false;
    };
    let weights = module.select_weights(function, select);
    let is_safe = edit.facts().is_well_defined(function.operand(select, 0), Some(select));
    let mut blocks = [block; 2];
    edit.step(|edit| {
        blocks = make_branch(edit, block, select, is_safe);
        let frozen = why!(; "",
            "The condition is frozen, because a branch on poison is undefined and a select is not.");
        why!(select, phi, constant, from, block; "Unfold the select {select}",
            "The phi {phi} decides {select}, and is {constant} on the edge from {from}. So {block} now \
             branches there, and that edge can be threaded past the branch.")
        .and((!is_safe).then_some(frozen))
        .and(weights.map(inherited))
    });
    state.values.split_block(edit.function(), block);
    if let Some((profile, [yes, no])) = state.profile.as_mut().zip(weights.filter(|&it| it != [0, 0])) {
        let chances = [yes, no].map(|weight| fraction(weight.into(), u64::from(yes) + u64::from(no)));
        let [side, tail] = blocks;
        profile.set_probabilities(block, chances.into());
        profile.set_frequency(side, chances[0].of(profile.frequency(block)));
        profile.set_frequency(tail, profile.frequency(block));
    }
    true
}

/// The select of `block` whose condition is the phi that is used `at`, or its comparison with a constant.
fn decided_select(edit: &Edit<'_>, block: BlockId, at: Use) -> Option<InstId> {
    let function = edit.function();
    let is_own = |inst, opcode| function.opcode(inst) == opcode && function.block_of(inst) == Some(block);
    let (condition, select) = if is_own(at.user, Opcode::ICmp) {
        function.int_value(function.operand(at.user, 1 - at.index as usize))?;
        (Value::Inst(at.user), function.only_user(Value::Inst(at.user))?)
    } else {
        (function.operand(at.user, at.index as usize), at.user)
    };
    (is_own(select, Opcode::Select)
        && function.operand(select, 0) == condition
        && logical(&edit.module().types, function, Value::Inst(select)).is_none())
    .then_some(select)
}

/// Returns the block that the true arm comes through, and the one in which the arms meet.
fn make_branch(edit: &mut Edit<'_>, block: BlockId, select: InstId, is_safe: bool) -> [BlockId; 2] {
    let [mut condition, yes, no] = [0, 1, 2].map(|index| edit.function().operand(select, index));
    if !is_safe {
        let at = Position::before(edit.function(), select);
        condition = Value::Inst(edit.build(
            at,
            "cond.fr",
            Instruction::new(Opcode::Freeze, Types::BOOL),
            [condition],
        ));
    }
    let tail = edit.split_block(select, "");
    edit.rename_block(tail, "");
    let [side, _] = edit.fork(block, condition, [Some(""), None]);
    edit.copy_attachments(select, edit.function().terminator(block), &["dbg", "prof"]);
    let phi = edit.prepend_phi(tail, "", edit.function().inst(select).ty, [(yes, side), (no, block)]);
    edit.copy_location(select, phi);
    edit.replace(select, Value::Inst(phi));
    [side, tail]
}
