//! Whether an instruction may change what a load reads: LLVM's basic, scoped and type-based alias analyses.

mod address;
mod calls;
mod captures;
mod objects;
mod overlap;
mod tags;

pub use self::address::Address;
pub use self::objects::{strip_casts, strip_in_bounds_offsets, underlying_object};
use self::overlap::{Extent, Place};
use super::effects::Effects;
use super::memory::is_constant_load;
use super::value::fold::Folder;
use crate::ir::{Function, InstId, Module, Opcode, TypeId, Value};

/// The memory that `load` reads if its address is `pointer`.
#[derive(Clone, Copy)]
pub struct Location<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub load: InstId,
    pub pointer: Value,
}

impl Location<'_> {
    pub fn may_be_written_by(self, inst: InstId) -> bool {
        let Self { module, function, load, .. } = self;
        if !Effects::of(module, function, inst).writes || is_constant_load(module, function, load) {
            return false;
        }
        let operand = |index| function.operand(inst, index);
        let mut orderings = function.inst(inst).suffix.split([' ', ',']);
        let (pointer, written) = match function.opcode(inst) {
            Opcode::Call | Opcode::Invoke | Opcode::CallBr => {
                return !tags::rule_out(module, function, [inst, load]) && self.may_be_written_by_call(inst);
            }
            // Another thread's stores may become visible here.
            _ if orderings
                .clone()
                .any(|word| matches!(word, "acquire" | "release" | "acq_rel" | "seq_cst")) =>
            {
                return true;
            }
            Opcode::Load | Opcode::Store if orderings.any(|word| word == "monotonic") => return true,
            Opcode::Load => return false,
            Opcode::Store => (operand(1), operand(0)),
            Opcode::AtomicRmw | Opcode::CmpXchg => (operand(0), operand(1)),
            _ => return true,
        };
        let place = Place { pointer, extent: Extent::of(module, function.type_of(written)) };
        !tags::rule_out(module, function, [inst, load]) && self.may_overlap(place)
    }

    fn place(self) -> Place {
        Place { pointer: self.pointer, extent: Extent::of(self.module, self.function.inst(self.load).ty) }
    }

    fn may_overlap(self, other: Place) -> bool {
        !overlap::are_apart(self.module, self.function, self.place(), other)
    }
}

/// The size of a value in bits, without the padding that follows it. Nothing for a scalable vector.
pub fn value_bits(module: &Module, ty: TypeId) -> Option<u64> {
    let whole = || module.data_layout.size_of(&module.types, ty)?.checked_mul(8);
    let is_scalable = matches!(module.types.shape(ty), Some((_, true)));
    Folder(module).bits_of(ty).or_else(whole).filter(|_| !is_scalable)
}
