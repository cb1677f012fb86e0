//! Casts.

use super::legalise::Legalised;
use super::table::{Action, CASTS};
use super::value_type::{Class, ValueType};
use super::{Cost, CostKind, Estimator};
use crate::ir::InstId;
use crate::ir::Opcode::{self, *};
use crate::target::Arch;

/// Without F16C, x86 converts a `half` by a library call.
const HALF_CONVERSION: Cost = Cost(64);

#[derive(Clone, Copy)]
struct Cast {
    opcode: Opcode,
    from: ValueType,
    to: ValueType,
    /// The instruction that this cast is, or is a part of.
    inst: Option<InstId>,
}

impl Estimator<'_> {
    pub(super) fn cast(&self, opcode: Opcode, from: ValueType, to: ValueType) -> Cost {
        self.cast_with(opcode, from, to, None)
    }

    pub(super) fn cast_with(
        &self,
        opcode: Opcode,
        from: ValueType,
        to: ValueType,
        inst: Option<InstId>,
    ) -> Cost {
        let cast = Cast { opcode, from, to, inst };
        if self.is_x86()
            && let Some(cost) = self.x86_cast(cast)
        {
            return cost;
        }
        let cost = self.lowered_cast(cast);
        // For the other kinds, these targets only tell free casts from the rest.
        let is_rough = self.is_x86() || matches!(self.machine.arch, Arch::AArch64 | Arch::Arm);
        if is_rough && self.kind != CostKind::Throughput { cost.min(Cost::BASIC) } else { cost }
    }

    fn x86_cast(&self, cast: Cast) -> Option<Cost> {
        let Cast { opcode, from, to, inst } = cast;
        if let Some(cost) = self.look_up(&CASTS, opcode.keyword(), &[from, to], &[]) {
            return Some(cost);
        }
        let is_half = |ty: ValueType| ty.class == Class::Float("half") && !ty.is_vector;
        if opcode == FPTrunc && is_half(to) || opcode == FPExt && is_half(from) {
            return Some(HALF_CONVERSION);
        }
        let [source, result] = [from, to].map(|ty| self.legalise(ty));
        if opcode == Trunc && source.ty == result.ty {
            return Some(Cost::FREE);
        }
        if let Some(cost) = self.look_up(&CASTS, opcode.keyword(), &[source.ty, result.ty], &[]) {
            return Some(cost * source.parts.max(result.parts));
        }
        // Narrow integers are converted by way of 32 bits.
        match opcode {
            SIToFP | UIToFP if (2..32).contains(&from.bits) => {
                let wide = from.with_ints(32);
                let extension = match opcode {
                    _ if !from.is_vector && self.reads_load(inst) => Cost::FREE,
                    SIToFP => self.cast(SExt, from, wide),
                    _ => self.cast(ZExt, from, wide),
                };
                Some(extension + self.cast(SIToFP, wide, to))
            }
            FPToSI | FPToUI if (2..32).contains(&to.bits) => {
                let wide = to.with_ints(32);
                Some(self.cast(FPToSI, from, wide) + self.cast(Trunc, wide, to))
            }
            _ => None,
        }
    }

    fn lowered_cast(&self, cast: Cast) -> Cost {
        let Cast { opcode, from, to, inst } = cast;
        let [source, result] = [from, to].map(|ty| self.legalise(ty));
        if self.is_free_by_layout(cast) || self.is_free_in_registers(cast, source, result) {
            return Cost::FREE;
        }
        // Instruction selection sees the casts of pointers as bit casts.
        let operation = if matches!(opcode, PtrToInt | PtrToAddr | IntToPtr) { BitCast } else { opcode };
        let action = self.action(operation.keyword(), result.ty).unwrap_or(Action::Legal);
        let is_one_to_one = source.parts == result.parts;
        if is_one_to_one && action == Action::Legal {
            return Cost(source.parts);
        }
        match (from.is_vector, to.is_vector) {
            (false, false) if action == Action::Expand => return Cost::EXPENSIVE,
            (false, false) => return Cost::BASIC,
            (true, false) => return self.take_apart(from),
            (false, true) => return self.build(to),
            (true, true) => {}
        }
        if is_one_to_one && source.ty.size() == result.ty.size() {
            match opcode {
                // Two shifts.
                SExt => return Cost(source.parts) * 2,
                _ if opcode == ZExt || action != Action::Expand => return Cost(source.parts),
                _ => {}
            }
        }
        let splits = [from, to].map(|ty| self.is_split(ty));
        if splits.contains(&true) && from.lanes.is_multiple_of(2) && to.lanes.is_multiple_of(2) {
            let halves = self.cast_with(opcode, from.halved(), to.halved(), inst) * 2;
            return halves + Cost::free_if(splits == [true; 2]);
        }
        self.cast_with(opcode, from.scalar(), to.scalar(), inst) * to.lanes + self.rebuild(to)
    }

    fn is_free_by_layout(&self, Cast { opcode, from, to, .. }: Cast) -> bool {
        let is_native = |bits: u64| self.module.data_layout.is_native_int(bits);
        match opcode {
            BitCast => from == to,
            IntToPtr => is_native(from.bits.into()) && from.bits <= to.bits,
            PtrToInt | PtrToAddr => is_native(to.bits.into()) && from.bits <= to.bits,
            Trunc => !to.is_scalable && is_native(to.size()),
            _ => false,
        }
    }

    fn is_free_in_registers(&self, cast: Cast, source: Legalised, result: Legalised) -> bool {
        let Cast { opcode, from, to, inst } = cast;
        let machine = self.machine;
        let module = self.module;
        let function = self.function;
        let id = |ty: ValueType| ty.id(&module.types);
        let is_general = |ty: ValueType| !ty.is_vector && !ty.is_float();
        let is_one_to_one = source.parts == result.parts;
        let stays_in_place =
            is_one_to_one && source.ty.size() == result.ty.size() && is_general(from) == is_general(to);
        match opcode {
            BitCast => stays_in_place,
            Trunc => stays_in_place || machine.is_truncation_free(module, id(source.ty), id(result.ty)),
            ZExt if machine.is_zext_free(module, id(source.ty), id(result.ty)) => true,
            ZExt | SExt => {
                let joins_load = self.reads_load(inst) && is_one_to_one;
                joins_load && machine.has_extending_load(module, opcode == SExt, id(from), id(to))
                    || inst.is_some_and(|inst| machine.is_extension_free(module, function, inst))
            }
            AddrSpaceCast => inst.is_some_and(|inst| {
                machine.is_noop_cast(
                    module,
                    function.type_of(function.operand(inst, 0)),
                    function.inst(inst).ty,
                )
            }),
            _ => false,
        }
    }
}
