//! What an instruction would cost that a pass has not made yet.

use super::intrinsics::Intrinsic;
use super::value_type::ValueType;
use super::{Cost, CostKind, Estimator};
use crate::ir::{Function, Module, TypeId};
use crate::target::Machine;

impl Machine {
    pub fn select_cost(&self, module: &Module, function: &Function, ty: TypeId, kind: CostKind) -> Cost {
        Estimator { machine: self, module, function, kind }.planned(ty, Estimator::select)
    }

    pub fn trailing_zeros_cost(&self, module: &Module, function: &Function, ty: TypeId) -> Cost {
        let estimator = Estimator { machine: self, module, function, kind: CostKind::SizeAndLatency };
        estimator.planned(ty, |estimator, ty| estimator.intrinsic(Intrinsic::on("cttz", ty)))
    }
}

impl Estimator<'_> {
    fn planned(&self, ty: TypeId, cost: impl Fn(&Self, ValueType) -> Cost) -> Cost {
        ValueType::of(self.module, ty).filter(|_| self.has_target()).map_or(Cost::BASIC, |ty| cost(self, ty))
    }
}
