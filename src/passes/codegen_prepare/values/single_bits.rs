//! Tests for a power of two without counting bits, where the machine cannot count them at once.

use crate::edit::Edit;
use crate::ir::{Detail, InstId, Opcode, Position, Predicate, Use, Value};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "single-bits", hook: Hook::Inst(|opcode| opcode == Opcode::ICmp, run) };

fn run(edit: &mut Edit<'_>, state: &mut State, compare: InstId) -> bool {
    let module = edit.module();
    let function = edit.function();
    let count = function.operand(compare, 0);
    let Some(call) = count.as_inst().filter(|&call| function.calls_intrinsic(call, "ctpop")) else {
        return false;
    };
    let limit = function.splat_value(function.operand(compare, 1));
    let (is_yes, is_exact) = match function.inst(compare).predicate().zip(limit) {
        Some((Predicate::Eq, 1)) => (true, true),
        Some((Predicate::Ne, 1)) => (false, true),
        Some((Predicate::Ult, 2)) => (true, false),
        Some((Predicate::Ugt, 1)) => (false, false),
        _ => return false,
    };
    let value = function.operand(call, 0);
    let ty = function.inst(call).ty;
    let target = state.machine.arch.name();
    let excludes_zero = is_exact && ![count, value].iter().any(|&it| edit.facts().is_non_zero(it));
    let pick = |yes, no| if is_yes { yes } else { no };
    if module.types.int_width(ty).is_some_and(|bits| state.machine.counts_ones(bits)) {
        if is_exact && !excludes_zero {
            edit.step(|edit| {
                let limit = edit.int(ty, if is_yes { 2 } else { 1 });
                edit.set_operand(Use::new(compare, 1), limit);
                edit.redefine(compare, |it| {
                    it.detail = Detail::Compare(pick(Predicate::Ult, Predicate::Ugt))
                });
                why!(compare, value; "Loosen {compare}", "{value} is never zero, so 'at most one bit' \
                     will do.")
            });
        }
        return is_exact && !excludes_zero;
    }
    edit.step(|edit| {
        let minus_one = edit.int(ty, -1);
        let less = edit.compute_before(compare, "", Opcode::Add, ty, &[value, minus_one]);
        let (opcode, predicate, bound, formula) = if excludes_zero {
            (Opcode::Xor, pick(Predicate::Ugt, Predicate::Ule), less, "x ^ (x - 1) > x - 1")
        } else {
            (Opcode::And, pick(Predicate::Eq, Predicate::Ne), edit.zero(ty), "x & (x - 1) == 0")
        };
        let mixed = edit.compute_before(compare, "", opcode, ty, &[value, less]);
        let at = Position::before(edit.function(), compare);
        let test = edit.compare(at, "", predicate, [mixed, bound]);
        edit.copy_location(compare, test);
        edit.replace_and_erase_dead(compare, Value::Inst(test));
        why!(compare, value, target, formula; "Unfold the bit count in {compare}",
            "{compare} only asks whether {value} has a single bit, and this {target} processor has no \
             instruction that counts them. {formula} tells the same.")
    });
    true
}
