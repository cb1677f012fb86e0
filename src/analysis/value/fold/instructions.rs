//! Folds a whole instruction.

use super::Folder;
use crate::analysis::value::Facts;
use crate::ir::{Constant, Detail, Flag, InstId, Opcode};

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
            (opcode, _, [left, right]) if opcode.is_binary() => folder.binary(opcode, left, right),
            (opcode, _, [operand]) if opcode.is_cast() => folder.cast(opcode, operand, inst.ty),
            (_, &Detail::Compare(predicate), [left, right]) => folder.compare(predicate, left, right),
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
        let depends_on_mode = inst.opcode.is_float_binary() || matches!(inst.opcode, FCmp | Call);
        let is_unsure =
            depends_on_mode && operands.iter().copied().chain([&result]).any(|it| self.may_be_flushed(it));
        (result.ty == inst.ty && !is_unsure).then_some(result)
    }

    /// Whether LLVM tries to fold `call` once its arguments are constants.
    pub fn is_foldable_call(self, call: InstId) -> bool {
        let (module, function) = (self.module, self.function);
        function.callee(call).is_some_and(|callee| {
            let is_library = || {
                let is_disabled = |key: &str| module.has_attribute(&function.attributes, key);
                module.global_says(callee, &["declare"])
                    && module.call_attribute(function, call, "strictfp").is_none()
                    && !is_disabled("no-builtins")
                    && !is_disabled(&format!("no-builtin-{}", callee.text()))
            };
            Folder::knows_callee(callee.text())
                && module.is_builtin_call(function, call)
                && (function.intrinsic(call).is_some()
                    || (module.call_matches_callee(function, call) && is_library()))
        })
    }

    /// Whether the function may take a subnormal float in `constant` for zero.
    pub(crate) fn may_be_flushed(self, constant: &Constant) -> bool {
        let folder = Folder(self.module);
        let flushes = |key| {
            let modes = self.module.attribute(&self.function.attributes, key);
            modes.is_some_and(|modes| modes.split(',').any(|mode| mode != "ieee"))
        };
        let lanes = || folder.elements(constant).unwrap_or_else(|| vec![constant.clone()]);
        (flushes("denormal-fp-math") || flushes("denormal-fp-math-f32"))
            && lanes().iter().any(|lane| folder.real(lane).is_some_and(|real| real.is_subnormal()))
    }
}
