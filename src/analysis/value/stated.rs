//! What attributes and metadata promise of a value.

use super::fold::{self, foldable_width};
use super::{ConstantRange, Facts};
use crate::ir::Value;

impl Facts<'_> {
    /// Nothing unless `value` is an integer of up to 128 bits, or a vector of them.
    pub fn range(self, value: Value) -> Option<ConstantRange> {
        let bits = foldable_width(&self.module.types, self.function.type_of(value))?;
        Some(match self.function.constant(value) {
            Some(constant) => fold::range_of(self.module, constant, bits),
            None => self.stated_range(value).unwrap_or(ConstantRange::full(bits)),
        })
    }

    /// What a `range` attribute, at the call site or the callee, or `!range` promises.
    pub fn stated_range(self, value: Value) -> Option<ConstantRange> {
        let (module, function) = (self.module, self.function);
        let bits = foldable_width(&module.types, function.type_of(value))?;
        let inst = value.as_inst();
        let of_callee = inst.and_then(|call| module.result_attributes(function.callee(call)?));
        let sets = [module.value_attributes(function, value), of_callee].into_iter().flatten();
        let attributes = sets.filter_map(|set| ConstantRange::of_attribute(set.get("range")?, bits));
        attributes.reduce(ConstantRange::intersect).or_else(|| {
            let node = module.attached(&function.inst(inst?).attachments, "range")?;
            ConstantRange::listed_in(node, bits).reduce(ConstantRange::union)
        })
    }
}
