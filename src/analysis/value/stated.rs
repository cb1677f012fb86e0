//! What attributes and metadata promise of a value.

use super::fold::foldable_width;
use super::{ConstantRange, Facts, Lattice};
use crate::ir::{Constant, Opcode, TypeId, Value};

impl Facts<'_> {
    /// What a `range` attribute, at the call site or the callee, or `!range` promises.
    pub fn stated_range(self, value: Value) -> Option<ConstantRange> {
        let (module, function) = (self.module, self.function);
        let inst = value.as_inst();
        if inst.is_some_and(|inst| {
            !matches!(function.opcode(inst), Opcode::Load | Opcode::Call | Opcode::Invoke)
        }) {
            return None;
        }
        let bits = foldable_width(&module.types, function.type_of(value))?;
        let of_callee = inst.and_then(|call| module.result_attributes(function.callee(call)?));
        let sets = [module.value_attributes(function, value), of_callee].into_iter().flatten();
        let attributes = sets.filter_map(|set| ConstantRange::of_attribute(set.get("range")?, bits));
        attributes.reduce(ConstantRange::intersect).or_else(|| {
            let node = module.attached(&function.inst(inst?).attachments, "range")?;
            ConstantRange::listed_in(node, bits).reduce(ConstantRange::union)
        })
    }

    /// The same, or that a pointer is not null, as a solver's belief.
    pub fn stated_value(self, value: Value) -> Lattice {
        let (types, ty) = (&self.module.types, self.function.type_of(value));
        if !types.is_pointer(ty) {
            return self
                .stated_range(value)
                .map_or(Lattice::Overdefined, |range| Lattice::of_range(range, false));
        }
        let is_load = self.function.defined_by(value, Opcode::Load).is_some();
        let is_object =
            !is_load && self.is_annotated(value, &["dereferenceable"]) && self.null_is_no_object(ty);
        match is_object || self.is_annotated(value, &["nonnull"]) {
            true => Lattice::NotConstant(Constant::zero(types, ty)),
            false => Lattice::Overdefined,
        }
    }

    /// What `llvm.vscale` may give.
    pub fn vscale_range(self, bits: u32) -> ConstantRange {
        let stated = self.module.attribute(&self.function.attributes, "vscale_range").unwrap_or("1,0");
        let bound =
            |text: &str| text.trim().parse::<u32>().ok().filter(|bound| bound.unbounded_shr(bits) == 0);
        let (least, most) = stated.split_once(',').unwrap_or((stated, stated));
        // A greatest value of zero stands for none.
        let last = bound(most).filter(|&most| most != 0).map_or(-1, i128::from);
        ConstantRange::inclusive(bound(least).unwrap_or(1).into(), last, bits)
    }

    /// Whether no object can lie at the null of this pointer type.
    pub fn null_is_no_object(self, pointer: TypeId) -> bool {
        self.module.types.address_space(pointer) == Some(0)
            && !self.module.has_attribute(&self.function.attributes, "null_pointer_is_valid")
    }
}
