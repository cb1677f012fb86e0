//! Folds a whole instruction.

use super::Folder;
use crate::analysis::value::Facts;
use crate::ir::{Constant, Detail, Flag, InstId, Opcode, Predicate};

impl Facts<'_> {
    /// What `inst` gives, if all its operands are constants.
    pub fn fold(self, inst: InstId) -> Option<Constant> {
        let operands = self.function.operands(inst).map(|operand| self.function.constant(operand));
        self.fold_with(inst, &operands.collect::<Option<Vec<_>>>()?)
    }

    /// What `id` would give with these operands. Those of a call may end in its callee, or before it.
    pub fn fold_with(self, id: InstId, operands: &[&Constant]) -> Option<Constant> {
        use Opcode::*;
        let folder = Folder(self.module);
        let inst = self.function.inst(id);
        let result = match (inst.opcode, &inst.detail, operands) {
            (opcode, _, [left, right]) if opcode.is_binary() => self.fold_binary(opcode, left, right),
            (opcode, _, [operand]) if opcode.is_cast() => folder.cast(opcode, operand, inst.ty),
            (_, &Detail::Compare(predicate), [left, right]) => self.fold_compare(predicate, left, right),
            (FNeg, _, [operand]) => folder.negate(operand),
            (Select, _, &[condition, yes, no]) => folder.select([condition, yes, no]),
            (Freeze, _, &[operand]) => folder.is_well_defined(operand).then(|| operand.clone()),
            (GetElementPtr, &Detail::Element(element), _) => {
                folder.offset_pointer(inst.ty, element, inst.flags.known, operands)
            }
            (Load, _, [pointer]) if !inst.has_flag(Flag::VOLATILE) => folder.load(inst.ty, pointer),
            (ExtractValue, Detail::Indices(indices), [whole]) => folder.extract(whole, indices),
            (InsertValue, Detail::Indices(indices), [whole, part]) => folder.insert(whole, part, indices),
            (ExtractElement, _, [vector, index]) => match folder.lane_index(vector.ty, index)? {
                Some(lane) => folder.extract(vector, &[lane]),
                None => Some(Constant::poison(inst.ty)),
            },
            (InsertElement, _, [vector, part, index]) => match folder.lane_index(vector.ty, index)? {
                Some(lane) => folder.insert(vector, part, &[lane]),
                None => Some(Constant::poison(inst.ty)),
            },
            (ShuffleVector, _, &[first, second, mask]) => folder.shuffle(inst.ty, [first, second, mask]),
            (Call | Invoke, Detail::Call(call), _) if self.is_foldable_call(id) => folder.call(
                self.function.callee(id)?.text(),
                inst.ty,
                operands.get(..call.argument_attributes.len())?,
            ),
            _ => None,
        }?;
        (result.ty == inst.ty).then_some(result)
    }

    /// Whether LLVM tries to fold `call` once its arguments are constants.
    pub fn is_foldable_call(self, call: InstId) -> bool {
        let (module, function) = (self.module, self.function);
        function.callee(call).is_some_and(|callee| {
            let is_library = || {
                let is_disabled = |key: &str| module.has_attribute(&function.attributes, key);
                module.global_says(callee, &["declare"])
                    && !is_disabled("no-builtins")
                    && !is_disabled(&format!("no-builtin-{}", callee.text()))
            };
            Folder::knows_callee(callee.text(), module.call_attribute(function, call, "strictfp").is_some())
                && module.is_builtin_call(function, call)
                && (function.intrinsic(call).is_some()
                    || (module.call_matches_callee(function, call) && is_library()))
        })
    }

    pub(crate) fn fold_binary(self, opcode: Opcode, left: &Constant, right: &Constant) -> Option<Constant> {
        if !opcode.is_float_binary() {
            return Folder(self.module).binary(opcode, left, right);
        }
        let result =
            Folder(self.module).binary(opcode, &self.flushed(left, false)?, &self.flushed(right, false)?);
        self.flushed(&result?, true)
    }

    pub(crate) fn fold_compare(
        self,
        predicate: Predicate,
        left: &Constant,
        right: &Constant,
    ) -> Option<Constant> {
        Folder(self.module).compare(predicate, &self.flushed(left, false)?, &self.flushed(right, false)?)
    }

    /// What the function takes an operand or a result for, if it makes subnormal floats zero. Nothing if only the
    /// run will tell.
    fn flushed(self, constant: &Constant, is_result: bool) -> Option<Constant> {
        let folder = Folder(self.module);
        if !folder.has_subnormal(constant) {
            return Some(constant.clone());
        }
        let stated = |key| self.module.attribute(&self.function.attributes, key);
        let is_single = self.module.types.text(self.module.types.scalar(constant.ty)) == "float";
        let modes = stated("denormal-fp-math-f32")
            .filter(|_| is_single)
            .or(stated("denormal-fp-math"))
            .unwrap_or("ieee");
        let (of_results, of_operands) = modes.split_once(',').unwrap_or((modes, modes));
        folder.lanewise(constant.ty, &[constant], |lanes, ty| {
            match (
                folder.real(&lanes[0]).filter(|real| real.is_subnormal()),
                if is_result { of_results } else { of_operands },
            ) {
                (None, _) | (_, "ieee") => Some(lanes[0].clone()),
                (Some(real), "preserve-sign") => {
                    folder.of_f64(ty, if real.is_negative() { -0.0 } else { 0.0 })
                }
                (_, "positive-zero") => folder.of_f64(ty, 0.0),
                _ => None,
            }
        })
    }
}
