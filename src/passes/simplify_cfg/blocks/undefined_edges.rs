//! Removes an edge on which a phi takes a null or undefined value that its block is bound to misuse. A program
//! has no undefined behaviour, so it never takes that edge.

use std::iter::successors;

use super::dead_ends::avoid;
use crate::analysis::effects::Effects;
use crate::edit::Edit;
use crate::ir::{BlockId, Flag, Function, InstId, Module, Opcode, Slot, Use, Value};
use crate::passes::simplify_cfg::{State, why};

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let module = edit.module();
    let function = edit.function();
    let can_avoid = |from| matches!(function.opcode(function.terminator(from)), Opcode::Br | Opcode::Switch);
    let found = function.phis(block).find_map(|phi| {
        let mut entries =
            function.incoming(phi).filter(|&(value, from)| value.is_constant() && can_avoid(from));
        entries.find_map(|(value, from)| Some((phi, value, from, misuse(module, function, phi, value)?)))
    });
    let Some((phi, value, from, user)) = found else { return false };
    edit.step(|edit| {
        let edges: Vec<_> =
            edit.function().edges(from).filter(|&it| edit.function().destination(it) == block).collect();
        for _ in &edges {
            edit.remove_predecessor(block, from);
        }
        let terminator = edit.function().terminator(from);
        let remark = if edit.function().opcode(terminator) == Opcode::Switch {
            let end = edit.insert_dead_end("unreachable", block);
            // The default comes last.
            for &edge in edges.iter().filter(|it| it.index > 0).chain(edges.iter().filter(|it| it.index == 0))
            {
                edit.set_destination(edge, end);
            }
            why!(end; "", "It leads to the dead end {end} instead.")
        } else {
            avoid(edit, from, block)
        };
        why!(from, block, phi, value, user; "Drop the edge from {from} to {block}",
            "Coming from {from}, {phi} is {value}, and then {user} has undefined behaviour. So LLVM takes it \
             that the edge is never taken.")
        .and(remark)
    });
    true
}

/// The instruction that has undefined behaviour as soon as `phi` is `value`. As in LLVM, only one use is tried.
pub fn misuse(module: &Module, function: &Function, phi: InstId, value: Value) -> Option<InstId> {
    use Opcode::*;
    let is_null = function.constant(value).filter(|it| it.is_zero() || it.is_undefined())?.is_zero();
    let mut carrier = phi;
    // Whether an offset may have made something else of a null pointer.
    let mut is_moved = false;
    loop {
        let at = function.uses(Value::Inst(carrier)).find(|at| {
            let opcode = function.opcode(at.user);
            matches!(opcode, GetElementPtr | Ret | BitCast | Load | Store | Call | CallBr | Invoke)
                || opcode.is_division()
        })?;
        if !surely_follows(module, function, carrier, at.user) {
            return None;
        }
        let user = function.inst(at.user);
        if (user.opcode, at.index) != (GetElementPtr, 0) {
            return is_faulty(module, function, at, is_null, is_moved).then_some(at.user);
        }
        module.types.address_space(user.ty)?;
        is_moved |= !function.has_zero_indices(at.user)
            && (!user.has_flag(Flag::INBOUNDS) || module.is_null_usable(function, user.ty));
        carrier = at.user;
    }
}

fn surely_follows(module: &Module, function: &Function, first: InstId, later: InstId) -> bool {
    let mut rest = successors(function.next_inst(first), |&inst| function.next_inst(inst));
    function.block_of(first) == function.block_of(later)
        && rest.find(|&inst| inst == later || !Effects::of(module, function, inst).always_continues())
            == Some(later)
}

/// The operand `at` is null, or else undefined.
fn is_faulty(module: &Module, function: &Function, at: Use, is_null: bool, is_moved: bool) -> bool {
    let user = function.inst(at.user);
    let index = at.index as usize;
    let ty = function.type_of(function.operand(at.user, index));
    let is_access_faulty = || !user.has_flag(Flag::VOLATILE) && !module.is_null_usable(function, ty);
    let breaks = |has: &dyn Fn(&str) -> bool| match is_null {
        true => {
            !is_moved
                && module.types.is_pointer(ty)
                && (has("nonnull") && has("noundef") || has("dereferenceable"))
        }
        false => has("noundef") || has("dereferenceable") || has("dereferenceable_or_null"),
    };
    match (user.opcode, user.call()) {
        (Opcode::Load, _) => is_access_faulty(),
        (Opcode::Store, _) => {
            function.operand(at.user, 1) == function.operand(at.user, index) && is_access_faulty()
        }
        (Opcode::Ret, _) => breaks(&|key| {
            !key.starts_with("deref") && module.signature_has(&function.name, Slot::Result, key)
        }),
        _ if function.calls_intrinsic(at.user, "assume") && index == 0 => true,
        (_, Some(_)) if is_null && module.is_null_usable(function, ty) => false,
        (_, Some(call)) => {
            function.operands(at.user).next_back() == Some(function.operand(at.user, index))
                || (index < call.argument_attributes.len()
                    && breaks(&|key| module.call_has(function, at.user, Slot::Argument(index), key)))
        }
        (opcode, None) => {
            opcode.is_division() && function.operand(at.user, 1) == function.operand(at.user, index)
        }
    }
}
