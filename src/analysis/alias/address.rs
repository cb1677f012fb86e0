//! A pointer as a base, a constant offset, and multiples of values.

use super::objects::MAX_STEPS;
use crate::analysis::patterns::plus_constant;
use crate::ir::{Constant, Flag, Function, InstId, Module, Name, Opcode, Stride, Value};

#[derive(Clone)]
pub struct Address {
    /// A constant keeps its offset, though `offset` includes it.
    pub base: Value,
    global: Option<Name>,
    pub offset: i64,
    pub terms: Vec<Term>,
    /// Those that every `getelementptr` on the way has.
    pub promises: Flag,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Term {
    pub value: Value,
    /// Whether it is extended with zeros, if it is narrower than a pointer.
    pub is_unsigned: bool,
    pub scale: i64,
}

impl Address {
    pub fn of(module: &Module, function: &Function, pointer: Value) -> Self {
        let promises = Flag::INBOUNDS | Flag::NUW;
        let mut address = Self { base: pointer, global: None, offset: 0, terms: Vec::new(), promises };
        for _ in 0..MAX_STEPS {
            match address.base.as_inst().and_then(|inst| address.clone().through(module, function, inst)) {
                Some(further) => address = further,
                None => break,
            }
        }
        if let Some((name, offset)) = function.constant(address.base).and_then(|it| in_global(module, it)) {
            address.global = Some(name);
            address.offset = address.offset.wrapping_add(offset);
        }
        address
    }

    pub fn has_same_base(&self, other: &Self) -> bool {
        self.base == other.base || (self.global.is_some() && self.global == other.global)
    }

    fn through(mut self, module: &Module, function: &Function, inst: InstId) -> Option<Self> {
        self.base = function.operands(inst).next()?;
        match function.opcode(inst) {
            Opcode::BitCast => return Some(self),
            Opcode::Phi if function.operands(inst).len() == 1 => return Some(self),
            Opcode::GetElementPtr if module.types.is_pointer(function.inst(inst).ty) => {}
            _ => return None,
        }
        self.promises &= function.inst(inst).flags.known;
        let indices: Vec<_> = function.operands(inst).skip(1).collect();
        // `Stride` takes one variable at a time, so the others count as zero.
        let stride = |open: Option<usize>| {
            let known = |(at, &index)| function.int_value(index).or((Some(at) != open).then_some(0));
            Stride::of(module, function.inst(inst).element()?, indices.iter().enumerate().map(known))
        };
        self.offset = self.offset.wrapping_add(stride(None)?.offset);
        for (at, &value) in
            indices.iter().enumerate().filter(|(_, index)| function.int_value(**index).is_none())
        {
            if let Some((_, scale)) = stride(Some(at))?.variable {
                self.add_index(module, function, Term { value, is_unsigned: false, scale })?;
            }
        }
        Some(self)
    }

    /// Takes constants out of the index, as far as extending it does not mind.
    fn add_index(&mut self, module: &Module, function: &Function, mut term: Term) -> Option<()> {
        let width = |value| module.types.int_width(function.type_of(value)).map(u64::from);
        let pointer_bits = module.data_layout.pointer_bits();
        width(term.value).filter(|&bits| bits <= pointer_bits)?;
        for _ in 0..MAX_STEPS {
            let Some(inst) = term.value.as_inst() else { break };
            let is_exact = width(term.value) == Some(pointer_bits)
                || function.inst(inst).has_flag(if term.is_unsigned { Flag::NUW } else { Flag::NSW })
                || function.inst(inst).has_flag(Flag::DISJOINT);
            let constant = function.operands(inst).nth(1).and_then(|operand| function.int_value(operand));
            let constant =
                constant.filter(|&it| is_exact && (it >= 0 || !term.is_unsigned)).map(|it| it as i64);
            match (function.opcode(inst), constant) {
                (Opcode::ZExt, _) => term.is_unsigned = true,
                (Opcode::SExt, _) if !term.is_unsigned => {}
                (Opcode::Mul, Some(factor)) => term.scale = term.scale.wrapping_mul(factor),
                (Opcode::Shl, Some(by @ 0..64)) => term.scale <<= by,
                (_, Some(added)) if plus_constant(function, term.value).is_some() => {
                    self.offset = self.offset.wrapping_add(added.wrapping_mul(term.scale));
                }
                _ => break,
            }
            if constant.is_some() {
                // The parts of an index may wrap though the whole does not.
                self.promises &= function.inst(inst).flags.known & Flag::NUW | Flag::INBOUNDS;
            }
            term.value = function.operand(inst, 0);
        }
        self.add(term);
        Some(())
    }

    pub fn add(&mut self, term: Term) {
        match self.terms.iter_mut().find(|it| (it.value, it.is_unsigned) == (term.value, term.is_unsigned)) {
            Some(like) => like.scale = like.scale.wrapping_add(term.scale),
            None => self.terms.push(term),
        }
        self.terms.retain(|term| term.scale != 0);
    }
}

fn in_global(module: &Module, mut constant: &Constant) -> Option<(Name, i64)> {
    let mut offset = 0i64;
    while let Some(expression) = module.expression(constant) {
        if expression.opcode != Opcode::BitCast {
            offset = offset.wrapping_add(expression.offset(module)?);
        }
        constant = &expression.operands[0];
    }
    Some((constant.global()?.clone(), offset))
}
