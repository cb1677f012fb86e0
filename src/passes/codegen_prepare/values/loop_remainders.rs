//! Replaces the remainder of a loop counter by a second counter that wraps around, which needs no division.

use crate::edit::Edit;
use crate::ir::{BlockId, Flag, InstId, Instruction, Opcode, Position, Predicate, Value};
use crate::passes::codegen_prepare::placement::induction::increment_of;
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "loop-remainders", hook: Hook::Inst(|opcode| opcode == Opcode::URem, run) };

/// `(counter + offset) % divisor`, where only the counter changes in the loop.
struct Remainder {
    counter: InstId,
    /// It adds 1, and does not wrap.
    increment: InstId,
    /// The `add`, and what it adds to the counter.
    offset: Option<(InstId, Value)>,
    divisor: Value,
    preheader: BlockId,
    latch: BlockId,
}

fn run(edit: &mut Edit<'_>, state: &mut State, urem: InstId) -> bool {
    let Some(remainder) = Remainder::of(edit, urem) else { return false };
    let Remainder { counter, divisor, .. } = remainder;
    let Some(start) = remainder.first_value(edit) else {
        let why = why!(urem, counter; "Keep the division in {urem}",
            "{urem} counts up with {counter}, but its first value would need a division too.");
        state.refuse(edit, urem, why);
        return false;
    };
    edit.step(|edit| {
        let phi = remainder.count(edit, start);
        edit.replace(urem, Value::Inst(phi));
        if let Some((add, _)) = remainder.offset.filter(|&(add, _)| edit.function().is_unused(add)) {
            edit.erase(add);
        }
        why!(urem, counter, divisor, phi; "Count {urem} instead of dividing",
            "{counter} goes up by 1 in each iteration, so {urem} does too, until it reaches {divisor} and \
             starts again from 0. The new counter {phi} does that without a division.")
    });
    true
}

impl Remainder {
    fn of(edit: &Edit<'_>, urem: InstId) -> Option<Self> {
        let function = edit.function();
        let [dividend, divisor] = [0, 1].map(|index| function.operand(urem, index));
        // A division by a constant becomes a multiplication anyway.
        if divisor.is_constant() {
            return None;
        }
        let cannot_wrap =
            |&add: &InstId| function.opcode(add) == Opcode::Add && function.inst(add).has_flag(Flag::NUW);
        let (counter, offset) = match function.defined_by(dividend, Opcode::Phi) {
            Some(phi) => (phi, None),
            None => {
                let add = dividend.as_inst().filter(cannot_wrap)?;
                [[0, 1], [1, 0]].into_iter().find_map(|[first, second]| {
                    let phi = function.defined_by(function.operand(add, first), Opcode::Phi)?;
                    Some((phi, Some((add, function.operand(add, second)))))
                })?
            }
        };
        let loops = edit.loops();
        let id = loops.headed_by(function.block_of(counter)?)?;
        let is_inside = |value: Value| {
            value
                .as_inst()
                .and_then(|inst| function.block_of(inst))
                .is_some_and(|block| loops.contains(id, block))
        };
        let (increment, step) = increment_of(function, loops, counter)?;
        let is_regular = function.operands(counter).len() == 2
            && step == Some(1)
            && cannot_wrap(&increment)
            && is_inside(Value::Inst(urem))
            && !is_inside(divisor)
            && offset.is_none_or(|(_, offset)| !is_inside(offset));
        let preheader = loops.preheader(function, id).filter(|_| is_regular)?;
        Some(Self { counter, increment, offset, divisor, preheader, latch: loops.latch(function, id)? })
    }

    /// In the first iteration, if that takes no instruction.
    fn first_value(&self, edit: &mut Edit<'_>) -> Option<Value> {
        let mut start = edit.function().incoming_value(self.counter, self.preheader);
        if let Some((_, offset)) = self.offset {
            start = edit.value_of(edit.facts().simplify_binary(Opcode::Add, start, offset)?);
        }
        Some(edit.value_of(edit.facts().simplify_binary(Opcode::URem, start, self.divisor)?))
    }

    /// Returns the new counter.
    fn count(&self, edit: &mut Edit<'_>, start: Value) -> InstId {
        let ty = edit.function().inst(self.counter).ty;
        let phi = edit.insert_phi(Position::before(edit.function(), self.counter), "", ty, &[]);
        edit.copy_location(self.counter, phi);
        let [zero, one] = [0, 1].map(|value| edit.int(ty, value));
        let add = Instruction { flags: Flag::NUW.into(), ..Instruction::new(Opcode::Add, ty) };
        let next = Value::Inst(edit.build_before(self.increment, "", add, &[Value::Inst(phi), one]));
        let wraps = edit.compare(
            Position::before(edit.function(), self.increment),
            "",
            Predicate::Eq,
            [next, self.divisor],
        );
        edit.copy_location(self.increment, wraps);
        let wrapped =
            edit.compute_before(self.increment, "", Opcode::Select, ty, &[Value::Inst(wraps), zero, next]);
        edit.add_phi_entry(phi, start, self.preheader);
        edit.add_phi_entry(phi, wrapped, self.latch);
        phi
    }
}
