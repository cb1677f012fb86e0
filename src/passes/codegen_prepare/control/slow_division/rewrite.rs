//! The three forms of a bypassed division.

use super::Division;
use crate::edit::Edit;
use crate::ir::{BlockId, InstId, Instruction, Opcode, Position, Predicate, Type, TypeId, Value};
use crate::passes::codegen_prepare::{Why, why};

/// Returns the quotient and the remainder. `is_small` says which operands are known to fit `bits`.
pub fn bypass(
    edit: &mut Edit<'_>,
    inst: InstId,
    division: Division,
    is_small: [bool; 2],
    bits: u32,
) -> ([Value; 2], Why) {
    let wide = edit.function().inst(inst).ty;
    let narrow = edit.module().types.intern(Type::Int(bits));
    let at = Position::before(edit.function(), inst);
    let operands @ [dividend, divisor] = division.operands;
    let mut builder = Builder { edit, model: inst, at, wide, narrow };
    if is_small == [true; 2] {
        let why = why!(inst, bits; "Narrow the division {inst}",
            "Both operands of {inst} are known to fit {bits} bits, so the faster {bits}-bit division \
             will do.");
        let short = builder.shorten(operands);
        return (builder.divide_narrow(short), why);
    }

    // With a small dividend, either the divisor is small too or the quotient is zero.
    let needs_wide = !is_small[0] || division.is_signed;
    let join = builder.edit.split_block(inst, "");
    builder.edit.rename_block(join, "");
    builder.go_to_end(at.block);
    let test = if needs_wide {
        builder.test_size(operands, is_small, bits)
    } else {
        builder.compare(Predicate::Uge, operands)
    };
    let sides = builder.edit.fork(at.block, test, [Some(""), needs_wide.then_some("")]);
    let branch = builder.edit.function().terminator(at.block);
    builder.edit.copy_location(inst, branch);

    builder.go_to_end(sides[0]);
    let [short_divisor, short_dividend] = builder.shorten([divisor, dividend]);
    let fast = builder.divide_narrow([short_dividend, short_divisor]);
    builder.go_to_end(sides[1]);
    let slow = match (needs_wide, division.is_signed) {
        (false, _) => [builder.edit.zero(wide), dividend],
        (true, true) => [Opcode::SDiv, Opcode::SRem].map(|opcode| builder.add(opcode, wide, &operands)),
        (true, false) => [Opcode::UDiv, Opcode::URem].map(|opcode| builder.add(opcode, wide, &operands)),
    };
    let [remainder, quotient] = [1, 0].map(|half| {
        let phi = edit.prepend_phi(join, "", wide, [fast[half], slow[half]].into_iter().zip(sides));
        edit.copy_location(inst, phi);
        Value::Inst(phi)
    });
    let why = if needs_wide {
        why!(inst, bits; "Bypass the slow division {inst}",
            "A {bits}-bit division is much faster than {inst}, and operands are often small. A test now \
             picks it whenever both fit.")
    } else {
        why!(inst, dividend, divisor, bits; "Bypass the slow division {inst}",
            "{dividend} fits {bits} bits. Either {divisor} is larger and the quotient is 0, or a {bits}-bit \
             division will do: {inst} needs no wide one at all.")
    };
    ([quotient, remainder], why)
}

struct Builder<'b, 'a> {
    edit: &'b mut Edit<'a>,
    /// Has the source location.
    model: InstId,
    at: Position,
    wide: TypeId,
    narrow: TypeId,
}

impl Builder<'_, '_> {
    fn go_to_end(&mut self, block: BlockId) {
        self.at = Position::before(self.edit.function(), self.edit.function().terminator(block));
    }

    fn add(&mut self, opcode: Opcode, ty: TypeId, operands: &[Value]) -> Value {
        let inst = self.edit.build(self.at, "", Instruction::new(opcode, ty), operands.iter().copied());
        self.edit.copy_location(self.model, inst);
        self.edit.folded(inst)
    }

    fn compare(&mut self, predicate: Predicate, operands: [Value; 2]) -> Value {
        let inst = self.edit.compare(self.at, "", predicate, operands);
        self.edit.copy_location(self.model, inst);
        Value::Inst(inst)
    }

    fn shorten(&mut self, operands: [Value; 2]) -> [Value; 2] {
        operands.map(|operand| self.add(Opcode::Trunc, self.narrow, &[operand]))
    }

    /// What fits the narrow type is not negative, so this serves signed divisions too.
    fn divide_narrow(&mut self, short: [Value; 2]) -> [Value; 2] {
        let results = [Opcode::UDiv, Opcode::URem].map(|opcode| self.add(opcode, self.narrow, &short));
        results.map(|result| self.add(Opcode::ZExt, self.wide, &[result]))
    }

    fn test_size(&mut self, operands: [Value; 2], is_small: [bool; 2], bits: u32) -> Value {
        let either = match is_small {
            [true, _] => operands[1],
            [_, true] => operands[0],
            _ => self.add(Opcode::Or, self.wide, &operands),
        };
        let mask = self.edit.int(self.wide, -1 << bits);
        let zero = self.edit.zero(self.wide);
        let upper = self.add(Opcode::And, self.wide, &[either, mask]);
        self.compare(Predicate::Eq, [upper, zero])
    }
}
