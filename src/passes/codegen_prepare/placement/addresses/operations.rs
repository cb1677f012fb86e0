//! How each kind of instruction adds to a mode.

use super::Obstacle;
use super::matcher::Matcher;
use super::mode::Mode;
use crate::ir::{Flag, InstId, Opcode, Stride, TypeId, Use, Value, wrap_unsigned};
use crate::passes::codegen_prepare::placement::induction::{increment_of, is_increment, stepped_phi};
use crate::passes::codegen_prepare::placement::promotion::{is_native, promote};

/// How many additions and `getelementptr`s deep an address is followed.
const MAX_DEPTH: u32 = 5;

impl Matcher<'_, '_> {
    pub fn add_operation(&mut self, inst: InstId, depth: u32) -> bool {
        let function = self.edit.function();
        match function.opcode(inst) {
            _ if depth >= MAX_DEPTH => false,
            Opcode::GetElementPtr => self.add_element(inst, depth),
            Opcode::Add => !self.may_wrap_early(inst) && self.add_sum(inst, depth),
            Opcode::Mul | Opcode::Shl => !self.may_wrap_early(inst) && self.add_product(inst, depth),
            Opcode::ZExt | Opcode::SExt => self.add_promoted(inst, depth),
            opcode if opcode.is_cast() => {
                let source = function.operand(inst, 0);
                self.keeps_bits(opcode, source, function.inst(inst).ty) && self.add(source, depth)
            }
            Opcode::Call if function.calls_intrinsic(inst, "threadlocal.address") => {
                self.state.machine.reaches_thread_locals() && self.add(function.operand(inst, 0), depth)
            }
            _ => false,
        }
    }

    pub fn add_expression(&mut self, value: Value, depth: u32) -> bool {
        let module = self.edit.module();
        let constant = self.edit.function().constant(value).filter(|_| depth < MAX_DEPTH).cloned();
        let Some(expression) = constant.as_ref().and_then(|constant| module.expression(constant)) else {
            return false;
        };
        let source = self.edit.intern(expression.operands[0].clone());
        if expression.element.is_none() {
            let ty = self.edit.function().type_of(value);
            return self.keeps_bits(expression.opcode, source, ty) && self.add(source, depth);
        }
        let is_in_bounds = expression.flags.known.contains(Flag::INBOUNDS);
        expression
            .offset(module)
            .is_some_and(|offset| self.add_displaced(source, offset, is_in_bounds, depth))
    }

    /// Whether a cast leaves an address as it is.
    fn keeps_bits(&self, opcode: Opcode, source: Value, to: TypeId) -> bool {
        let module = self.edit.module();
        let machine = &self.state.machine;
        let from = self.edit.function().type_of(source);
        let [from_bits, to_bits] =
            [from, to].map(|ty| module.types.int_width(machine.without_pointers(module, ty)));
        match opcode {
            Opcode::PtrToInt => from_bits <= to_bits,
            Opcode::IntToPtr => from_bits == to_bits,
            Opcode::BitCast => from_bits.is_some() && from != to,
            Opcode::AddrSpaceCast => from_bits == to_bits && machine.is_noop_cast(module, from, to),
            _ => false,
        }
    }

    /// Arithmetic that is narrower than a pointer may wrap where the address would not.
    fn may_wrap_early(&self, inst: InstId) -> bool {
        let module = self.edit.module();
        let function = self.edit.function();
        let pointer = self.state.machine.without_pointers(module, function.type_of(self.access.address));
        let inst = function.inst(inst);
        module.types.int_width(inst.ty) < module.types.int_width(pointer) && !inst.has_flag(Flag::NSW)
    }

    /// A promotion may replace an operand at any time, so it is looked up afresh.
    fn add_operand(&mut self, at: Use, scale: i64, depth: u32) -> bool {
        self.add_scaled(self.edit.function().operand(at.user, at.index as usize), scale, depth)
    }

    fn add_sum(&mut self, sum: InstId, depth: u32) -> bool {
        let start = self.checkpoint();
        let function = self.edit.function();
        let is_int = |index| function.int_value(function.operand(sum, index)).is_some();
        let (first, second) = if is_int(0) && !is_int(1) { (1, 0) } else { (0, 1) };
        [[first, second], [second, first]].into_iter().any(|order| {
            // As in LLVM, only the first attempt notes this.
            self.found.mode.may_stray |= order[0] == first;
            let is_added =
                order.into_iter().all(|index| self.add_operand(Use::new(sum, index), 1, depth + 1));
            if !is_added {
                self.restore(start);
            }
            is_added
        })
    }

    fn add_product(&mut self, product: InstId, depth: u32) -> bool {
        self.found.mode.may_stray = true;
        let function = self.edit.function();
        let bits = self.edit.module().types.int_width(function.inst(product).ty).filter(|&bits| bits <= 64);
        let Some((factor, bits)) = function.int_value(function.operand(product, 1)).zip(bits) else {
            return false;
        };
        let scale = match function.opcode(product) {
            Opcode::Shl => 1 << wrap_unsigned(factor, bits).min(u128::from(bits) - 1),
            _ => factor as i64,
        };
        self.add_operand(Use::new(product, 0), scale, depth)
    }

    fn add_element(&mut self, gep: InstId, depth: u32) -> bool {
        let function = self.edit.function();
        let inst = function.inst(gep);
        let base = function.operand(gep, 0);
        let indices = function.operands(gep).skip(1).map(|index| function.int_value(index));
        let Some(Stride { offset, variable, .. }) =
            inst.element().and_then(|ty| Stride::of(self.edit.module(), ty, indices))
        else {
            self.found.obstacle.get_or_insert(Obstacle::TwoIndices(gep));
            return false;
        };
        let is_in_bounds = inst.has_flag(Flag::INBOUNDS);
        let Some((operand, scale)) = variable else {
            let is_added = self.add_displaced(base, offset, is_in_bounds, depth);
            if !is_added && depth == 0 && offset > 0 {
                self.found.far = Some((gep, offset));
            }
            return is_added;
        };

        // First with the base taken apart too, and then with the base in a register.
        let start = self.checkpoint();
        let index = Use::new(gep, operand);
        let displaced = Mode { offset: start.mode.offset.wrapping_add(offset), ..start.mode };
        self.found.mode = Mode { may_stray: displaced.may_stray || !is_in_bounds, ..displaced };
        let has_base = self.add(base, depth + 1) || self.found.mode.base.replace(base).is_none();
        if has_base && self.add_operand(index, scale, depth) {
            return true;
        }
        self.restore_mode(start);
        self.found.mode = Mode { base: Some(base), ..displaced };
        let is_added = has_base && start.mode.base.is_none() && self.add_operand(index, scale, depth);
        if !is_added {
            self.restore_mode(start);
        }
        is_added
    }

    fn add_displaced(&mut self, base: Value, offset: i64, is_in_bounds: bool, depth: u32) -> bool {
        let old = self.found.mode.offset;
        self.found.mode.offset = old.wrapping_add(offset);
        let is_added = self.add(base, depth + 1);
        if is_added {
            self.found.mode.may_stray |= !is_in_bounds;
        } else {
            self.found.mode.offset = old;
        }
        is_added
    }

    fn add_scaled(&mut self, index: Value, scale: i64, depth: u32) -> bool {
        let mode = self.found.mode;
        match scale {
            0 => true,
            1 => self.add(index, depth),
            _ if mode.scale != 0 && mode.index != Some(index) => false,
            _ => {
                let is_added =
                    self.adopt(Mode { index: Some(index), scale: mode.scale.wrapping_add(scale), ..mode });
                if let Some(index) = index.as_inst().filter(|_| is_added) {
                    self.shift_index(index);
                }
                is_added
            }
        }
    }

    /// Trades the index for one that differs by a constant, and makes up for it in the offset.
    fn shift_index(&mut self, index: InstId) {
        let mode = self.found.mode;
        let Some((other, difference, folded)) = self.addend_of(index).or_else(|| self.next_count(index))
        else {
            return;
        };
        let offset = mode.offset.wrapping_add(difference.wrapping_mul(mode.scale));
        if self.adopt(Mode { index: Some(other), offset, may_stray: true, ..mode }) {
            self.found.folded.push(folded);
            self.found.looks_ahead |= folded != index;
        }
    }

    /// `(x + 3) × scale` is `x × scale + 3 × scale`. A loop's increment is left whole: it is needed anyway.
    fn addend_of(&self, index: InstId) -> Option<(Value, i64, InstId)> {
        let function = self.edit.function();
        function.defined_by(Value::Inst(index), Opcode::Add)?;
        let addend = i64::try_from(function.int_value(function.operand(index, 1))?).ok()?;
        let steps_loop =
            stepped_phi(function, index).is_some() && is_increment(function, self.edit.loops(), index);
        (!steps_loop).then_some((function.operand(index, 0), addend, index))
    }

    /// After a loop's increment, using it in place of the counter lets the old value die.
    fn next_count(&self, index: InstId) -> Option<(Value, i64, InstId)> {
        let function = self.edit.function();
        function.defined_by(Value::Inst(index), Opcode::Phi).filter(|_| self.found.mode.offset != 0)?;
        let (increment, step) = increment_of(function, self.edit.loops(), index)?;
        // With these flags the increment may be poison where the counter is not.
        let is_plain = !function.inst(increment).flags.known.intersects(Flag::NSW | Flag::NUW);
        let difference = i64::try_from(step?).ok()?.wrapping_neg();
        let next = Value::Inst(increment);
        (is_plain && self.edit.is_available(next, self.access.inst)).then_some((next, difference, increment))
    }

    /// Moves an extension up, if the mode then absorbs as many instructions as that adds.
    fn add_promoted(&mut self, extension: InstId, depth: u32) -> bool {
        let start = self.checkpoint();
        let source = self.edit.function().operand(extension, 0);
        // Widening a register of the mode would change its meaning.
        if start.mode.registers().any(|register| register == source) {
            return false;
        }
        let Some(promotion) = promote(self.edit, self.state, extension) else { return false };
        let pays = self.add(promotion.value, depth) && {
            let saving = promotion.saving + self.found.folded.len() - start.folded;
            promotion.cost < saving
                || promotion.cost == saving && is_native(self.edit, self.state, promotion.value)
        };
        if !pays {
            self.restore(start);
            return false;
        }
        let Mode { base, index, .. } = &mut self.found.mode;
        for register in [base, index].into_iter().flatten() {
            if *register == Value::Inst(extension) {
                *register = promotion.value;
            }
        }
        true
    }
}
