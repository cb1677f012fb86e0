//! Guards `cttz` and `ctlz` with a test for zero, where the target's way to count cannot deal with it.

use crate::edit::Edit;
use crate::ir::{InstId, Instruction, Opcode, Position, Predicate, Types, Use, Value};
use crate::passes::codegen_prepare::{Hook, Restart, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "count-zeros", hook: Hook::Inst(|opcode| opcode == Opcode::Call, run) };

fn run(edit: &mut Edit<'_>, state: &mut State, call: InstId) -> bool {
    let function = edit.function();
    let target = state.machine.arch.name();
    let Some(name) = ["cttz", "ctlz"].into_iter().find(|name| function.calls_intrinsic(call, name)) else {
        return false;
    };
    let Some(bits) = edit.module().types.int_width(function.inst(call).ty) else { return false };
    let [operand, zero_is_poison, _] = function.operands(call).collect::<Vec<_>>()[..] else { return false };
    if function.int_value(zero_is_poison) != Some(0) {
        return false;
    }
    let refusal = if state.machine.counts_zeros_cheaply(name == "cttz", bits) {
        why!(call, name, target; "No guard for {name} {call}",
            "This {target} processor can give the {name} of zero without a branch, so {call} needs no guard.")
    } else if edit.facts().is_non_zero(operand) {
        why!(call, name, operand; "No guard for {name} {call}",
            "{operand} is never zero, so {call} needs no guard.")
    } else {
        edit.step(|edit| {
            guard(edit, call, bits);
            why!(call, name, operand, bits, target; "Guard {name} {call}",
                "This {target} processor has no cheap {name} that is defined for zero. A branch now \
                 gives {bits} if {operand} is zero, and {call} may assume that it is not.")
        });
        state.restart = Some(Restart::NextRound);
        return true;
    };
    state.refuse(edit, call, refusal);
    false
}

fn guard(edit: &mut Edit<'_>, call: InstId, bits: u32) {
    let function = edit.function();
    let head = Position::before(function, call).block;
    let ty = function.inst(call).ty;
    let after = function.next_inst(call).expect("a block ends in a terminator");
    let join = edit.split_block(after, "");
    let undecided = edit.poison(Types::BOOL);
    let sides = edit.fork(head, undecided, [None, Some("cond.false")]);
    edit.rename_block(join, "cond.end");
    let [branch, jump] = sides.map(|side| edit.function().terminator(side));
    edit.move_debug_records(branch, after);
    let end = Position::before(edit.function(), jump);
    edit.move_inst(call, end);
    edit.copy_location(call, branch);
    let at = Position::before(edit.function(), branch);
    let is_zero = test_for_zero(edit, call, at);
    edit.set_operand(Use::new(branch, 0), is_zero);

    let phi = edit.prepend_phi(join, "ctz", ty, []);
    edit.copy_location(call, phi);
    edit.replace_uses(call, Value::Inst(phi));
    let width = edit.int(ty, bits.into());
    let yes = edit.int(Types::BOOL, 1);
    edit.add_phi_entry(phi, width, sides[0]);
    edit.add_phi_entry(phi, Value::Inst(call), sides[1]);
    edit.set_operand(Use::new(call, 1), yes);
}

fn test_for_zero(edit: &mut Edit<'_>, call: InstId, at: Position) -> Value {
    let function = edit.function();
    let ty = function.inst(call).ty;
    let mut operand = function.operand(call, 0);
    // The test and the count must see the same value.
    if !edit.facts().is_well_defined(operand, None) {
        let name = format!("{}.fr", function.name_of(operand).map_or("", |name| name.text()));
        let frozen = edit.build(at, &name, Instruction::new(Opcode::Freeze, ty), [operand]);
        edit.copy_location(call, frozen);
        operand = Value::Inst(frozen);
        edit.set_operand(Use::new(call, 0), operand);
    }
    let zero = edit.zero(ty);
    let test = edit.compare(at, "cmpz", Predicate::Eq, [operand, zero]);
    edit.copy_location(call, test);
    edit.folded(test)
}
