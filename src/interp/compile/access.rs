//! Instructions that make addresses or use them. There is one thread, so atomics are ordinary accesses.

use super::Compiler;
use crate::interp::code::{Control, Op, Place, Slot};
use crate::interp::number::{FloatOp, IntOp, Operation, Scalar, low_bits};
use crate::interp::shape::{Lanes, Stride, align_of, size_of, strides};
use crate::interp::stop::{Go, unsupported};
use crate::ir::{Opcode, Predicate, Type, TypeId};

impl Compiler<'_> {
    pub(super) fn alloca(&mut self) -> Go {
        let inst = self.function.inst(self.inst);
        let module = &self.program.module;
        let ty = inst.element().expect("an alloca has a type");
        let count = match self.operand(0) {
            Ok(count) => self.slot(count)?,
            Err(_) => self.literal(1),
        };
        let to = self.slot(self.result())?;
        let align = inst.alignment().unwrap_or(align_of(module, ty));
        self.control(Control::Allocate { to, size: size_of(module, ty)?, count, align });
        Ok(())
    }

    /// From the address that is the first operand.
    pub(super) fn load(&mut self, to: Slot, ty: TypeId) -> Go {
        let address = self.operand_place(0)?.slot;
        self.emit(match self.narrow_bits(ty) {
            Some(bits) => Op::Load { to, address, bits },
            None => Op::LoadShape { to, address, shape: self.shape(ty)? },
        });
        Ok(())
    }

    pub(super) fn store(&mut self) -> Go {
        let value = self.operand(0)?;
        let from = self.slot(value)?;
        let address = self.operand_place(1)?.slot;
        self.store_at(address, from, self.function.type_of(value))
    }

    fn store_at(&mut self, address: Slot, from: Slot, ty: TypeId) -> Go {
        self.emit(match self.narrow_bits(ty) {
            Some(bits) => Op::Store { from, address, bits },
            None => Op::StoreShape { from, address, shape: self.shape(ty)? },
        });
        Ok(())
    }

    fn narrow_bits(&self, ty: TypeId) -> Option<u32> {
        self.lanes(ty).ok().filter(|lanes| lanes.words() == 1).map(|lanes| lanes.scalar.bits)
    }

    pub(super) fn element_pointer(&mut self) -> Go {
        let function = self.function;
        let inst = self.inst;
        let element = function.inst(inst).element().expect("a getelementptr has a type");
        let indices = || function.operands(inst).skip(1);
        let known = |index| function.splat_value(index).map(|value| value as u64);
        let result = self.place(self.result())?;
        let mut base = self.operand_place(0)?;
        let mut offset = 0u64;
        for (stride, index) in
            strides(&self.program.module, element, indices().map(known))?.into_iter().zip(indices())
        {
            match (stride, known(index)) {
                (Stride::Field(start), _) => offset = offset.wrapping_add(start),
                (Stride::Scale(scale), Some(index)) => {
                    offset = offset.wrapping_add(index.wrapping_mul(scale))
                }
                (Stride::Scale(scale), None) => {
                    let index = self.place(index)?;
                    self.add_scaled(result, base, index, scale);
                    base = result;
                }
            }
        }
        if offset != 0 || base.slot != result.slot {
            let offset = self.number(offset, result.lanes.scalar.bits);
            self.compute_int(IntOp::Binary(Opcode::Add), result, &[base, offset]);
        }
        Ok(())
    }

    fn add_scaled(&mut self, result: Place, base: Place, index: Place, scale: u64) {
        let bits = result.lanes.scalar.bits;
        let index_bits = index.lanes.scalar.bits.min(64) as u8;
        let scale = self.number(scale, bits);
        if result.lanes.count == 1 {
            let to = result.slot;
            let base = base.slot;
            let index = index.slot;
            let scale = scale.slot;
            return self.emit(Op::Index { to, base, index, scale, index_bits, bits: bits as u8 });
        }
        let offsets = self.temporary(result.lanes);
        self.compute_int(IntOp::Resize { signed: true }, offsets, &[index]);
        self.compute_int(IntOp::Binary(Opcode::Mul), offsets, &[offsets, scale]);
        self.compute_int(IntOp::Binary(Opcode::Add), result, &[base, offsets]);
    }

    /// A constant of at most 64 bits.
    pub(super) fn number(&mut self, value: u64, bits: u32) -> Place {
        Place {
            slot: self.literal(low_bits(value, bits)),
            lanes: Lanes { scalar: Scalar::int(bits), count: 1 },
        }
    }

    pub(super) fn read_modify_write(&mut self) -> Go {
        let inst = self.function.inst(self.inst);
        let old = self.place(self.result())?;
        let value = self.operand_place(1)?;
        let new = self.temporary(old.lanes);
        let word = inst.atomic_operation();
        let extreme =
            |nan_wins| Operation::Float(FloatOp::Extreme { is_max: word.contains("max"), nan_wins });
        let operation = match word {
            "xchg" => Operation::Int(IntOp::Resize { signed: false }),
            "nand" => Operation::Int(IntOp::Binary(Opcode::And)),
            "max" => Operation::Int(IntOp::Prefer(Predicate::Sgt)),
            "min" => Operation::Int(IntOp::Prefer(Predicate::Slt)),
            "umax" => Operation::Int(IntOp::Prefer(Predicate::Ugt)),
            "umin" => Operation::Int(IntOp::Prefer(Predicate::Ult)),
            "fmax" | "fmin" => extreme(false),
            "fmaximum" | "fminimum" => extreme(true),
            _ => Operation::of(
                Opcode::from_keyword(word).ok_or_else(|| unsupported(format!("'atomicrmw {word}'")))?,
                None,
            )?,
        };
        self.load(old.slot, inst.ty)?;
        self.compute(operation, new, &[old, value][usize::from(word == "xchg")..]);
        if word == "nand" {
            let ones = self.temporary(new.lanes);
            let minus_one = self.number(1, 1);
            self.compute_int(IntOp::Resize { signed: true }, ones, &[minus_one]);
            self.compute_int(IntOp::Binary(Opcode::Xor), new, &[new, ones]);
        }
        let address = self.operand_place(0)?.slot;
        self.store_at(address, new.slot, inst.ty)
    }

    pub(super) fn compare_exchange(&mut self) -> Go {
        let address = self.operand_place(0)?;
        let expected = self.operand_place(1)?;
        let new = self.operand_place(2)?;
        let [old, succeeded] = self.result_pair()?;
        let ty = self.function.type_of(self.operand(1)?);
        let stored = self.temporary(new.lanes);
        self.load(old.slot, ty)?;
        self.compute_int(IntOp::Compare(Predicate::Eq), succeeded, &[old, expected]);
        self.compute_int(IntOp::Select, stored, &[succeeded, new, old]);
        self.store_at(address.slot, stored.slot, ty)
    }

    /// The first two fields of a result that is a struct.
    pub(super) fn result_pair(&mut self) -> Go<[Place; 2]> {
        let ty = self.function.inst(self.inst).ty;
        let types = &self.program.module.types;
        let is_struct = matches!(types.structure(ty), Type::Struct { .. });
        let field =
            |index| types.member(ty, index).filter(|_| is_struct).ok_or_else(|| unsupported("this result"));
        let first = self.lanes(field(0)?)?;
        let second = self.lanes(field(1)?)?;
        let slot = self.slot(self.result())?;
        Ok([Place { slot, lanes: first }, Place { slot: slot + first.words() as Slot, lanes: second }])
    }
}
