//! Intrinsics that are free, that a table lists, or that are one instruction or a library call.

use super::masks::Shuffle;
use super::table::{Action, INTRINSICS};
use super::value_type::ValueType;
use super::{Cost, CostKind, Estimator};
use crate::ir::{Flag, InstId, Opcode, is_overload};

/// These leave no code.
const FREE: &str = "allow.runtime.check allow.ubsan.check annotation arithmetic.fence assume coro.align \
    coro.alloc coro.begin coro.end coro.frame coro.free coro.size coro.subfn.addr dbg.assign dbg.declare \
    dbg.label dbg.value experimental.gc.relocate experimental.gc.result experimental.noalias.scope.decl \
    experimental.widenable.condition invariant is.constant launder.invariant.group lifetime objectsize \
    pseudoprobe ptr.annotation sideeffect ssa.copy strip.invariant.group threadlocal.address var.annotation";

/// A target's own intrinsic is taken for one instruction.
const TARGETS: &str = "aarch64 amdgcn arm bpf hexagon loongarch mips nvvm ppc riscv s390 wasm x86";

const LIBRARY_CALL: Cost = Cost(10);

#[derive(Clone, Copy)]
pub struct Intrinsic<'a> {
    /// Without `llvm.` and the types.
    pub name: &'a str,
    /// Of the result, or of its first field.
    pub ty: ValueType,
    /// Of the first argument.
    pub argument: ValueType,
    /// Nothing for a step of a longer sequence.
    pub call: Option<InstId>,
}

impl<'a> Intrinsic<'a> {
    pub fn on(name: &'a str, ty: ValueType) -> Self {
        Self { name, ty, argument: ty, call: None }
    }
}

impl Estimator<'_> {
    /// Nothing if no rule applies.
    pub(super) fn intrinsic_call(&self, call: InstId) -> Option<Cost> {
        let function = self.function;
        let name = without_types(function.intrinsic(call)?);
        let is_among = |names: &str| names.split(' ').any(|base| is_overload(name, base));
        if is_among(FREE) || name == "coro.suspend" {
            return Some(Cost::FREE);
        }
        if is_among(TARGETS) || !self.has_target() {
            return None;
        }
        if matches!(name, "memcpy" | "experimental.memset.pattern") {
            return Some(Cost::EXPENSIVE);
        }
        if let Some(access) = name.strip_prefix("masked.") {
            return self.masked_access(access, call);
        }
        let ty = ValueType::of(self.module, self.result_type(call))?;
        let argument = self.value_type(function.operand(call, 0))?;
        if let Some(operation) = name.strip_prefix("vector.reduce.") {
            return self.reduction(operation, call);
        }
        Some(self.intrinsic(Intrinsic { name, ty, argument, call: Some(call) }))
    }

    pub(super) fn intrinsic(&self, intrinsic: Intrinsic<'_>) -> Cost {
        if let Some(cost) = self.listed_intrinsic(intrinsic).or_else(|| self.special_intrinsic(intrinsic)) {
            return cost;
        }
        let Intrinsic { name, ty, argument, .. } = intrinsic;
        let legal = self.legalise(ty);
        let action = self.action(name, legal.ty);
        match action {
            Some(Action::Legal) if legal.parts == 1 => return Cost::BASIC,
            Some(Action::Legal | Action::Custom) => return Cost(legal.parts) * 2,
            Some(Action::Expand) | None => {}
        }
        if let Some(cost) = self.expansion(intrinsic) {
            cost
        } else if ty.is_vector && (ty.lanes > 1 || action.is_some()) {
            let lane = Intrinsic { argument: argument.scalar(), ..Intrinsic::on(name, ty.scalar()) };
            self.intrinsic(lane) * ty.lanes + self.take_arguments_apart(intrinsic) + self.build(ty)
        } else if name == "ctpop" {
            Cost::EXPENSIVE
        } else if action.is_some() && self.kind != CostKind::CodeSize {
            LIBRARY_CALL
        } else {
            Cost::BASIC
        }
    }

    fn listed_intrinsic(&self, intrinsic: Intrinsic<'_>) -> Option<Cost> {
        let Intrinsic { name, ty, argument, call } = intrinsic;
        let function = self.function;
        let operand = |index| function.operands(call?).nth(index);
        let constant = |index| operand(index).and_then(|value| function.splat_value(value));
        let legal = self.legalise(ty);
        let mut facts: &[&str] = &[];
        match name {
            "lrint" | "llrint" if self.is_x86() => return Some(self.cast(Opcode::FPToSI, argument, ty)),
            "sqrt" if self.is_x86() && self.kind == CostKind::CodeSize => return Some(Cost(legal.parts)),
            "fshl" | "fshr" if constant(2).is_some() => facts = &["constant"],
            "ctlz" | "cttz" if constant(1) == Some(-1) => facts = &["nonzero"],
            _ => {}
        }
        let is_rotation = call.is_some() && operand(0) == operand(1);
        let operation = match name {
            "fshl" | "fshr" if is_rotation && constant(2).is_some() => "rotate.constant",
            "fshl" if is_rotation => "rotl",
            "fshr" if is_rotation => "rotr",
            _ => name,
        };
        if !self.is_x86()
            && let Some(cost) = self.look_up(&INTRINSICS, operation, &[ty], facts)
        {
            return Some(cost);
        }
        let cost = self.look_up(&INTRINSICS, operation, &[legal.ty], facts)?;
        // Without NaNs, these are just `minss` and `maxss`.
        let is_plain = matches!(name, "minnum" | "maxnum")
            && call.is_some_and(|call| function.inst(call).has_flag(Flag::NNAN));
        Some(if is_plain { Cost::BASIC } else { cost } * legal.parts)
    }

    /// Those whose arguments decide, and not only their types.
    fn special_intrinsic(&self, intrinsic: Intrinsic<'_>) -> Option<Cost> {
        let Intrinsic { name, ty, argument, call } = intrinsic;
        let call = call?;
        let operand = |index| self.function.operands(call).nth(index);
        let constant = |index| self.function.int_value(operand(index)?);
        let lane = |index| u32::try_from(constant(index)?).ok().map(u64::from);
        match name {
            "ctlz" | "cttz" if !ty.is_vector => {
                self.machine.counts_zeros_cheaply(name == "cttz", ty.bits).then_some(Cost::BASIC)
            }
            "fshl" | "fshr" => {
                Some(self.funnel_shift(ty, self.describe(operand(2)?), operand(0) == operand(1)))
            }
            "powi" => self.power(ty, constant(1)?),
            "vector.reverse" => Some(self.shuffle(Shuffle::Reverse, ty)),
            "vector.extract" => {
                Some(self.shuffle(Shuffle::Extract { start: lane(1)?, lanes: ty.lanes }, argument))
            }
            "vector.insert" => {
                let lanes = self.value_type(operand(1)?)?.lanes;
                Some(self.shuffle(Shuffle::Insert { start: lane(2)?, lanes }, ty))
            }
            _ => None,
        }
    }

    fn take_arguments_apart(&self, intrinsic: Intrinsic<'_>) -> Cost {
        let Some(call) = intrinsic.call else {
            // Of the steps that may be done lane by lane, all have two arguments.
            return self.take_apart(intrinsic.argument) * 2;
        };
        let types = self.variables(call).into_iter().filter_map(|value| self.value_type(value));
        types.filter(|ty| ty.is_vector).map(|ty| self.take_apart(ty)).sum()
    }
}

/// `umul.with.overflow` of `umul.with.overflow.i64`.
fn without_types(mut name: &str) -> &str {
    while let Some((base, suffix)) = name.rsplit_once('.')
        && ValueType::parse(suffix).is_some()
    {
        name = base;
    }
    name
}
