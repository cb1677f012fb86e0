//! Addresses, casts between them and integers, and loads from constants.

use super::{Answer, Operation, Query};
use crate::analysis::value::term::Term;
use crate::ir::{Constant, Flag, Opcode};

impl Query {
    /// A `getelementptr`.
    pub(super) fn address<'a>(self, operation: Operation<'_, 'a>) -> Answer<'a> {
        let (model, (&base, indices)) = (operation.model?, operation.operands.split_first()?);
        if indices.iter().all(|index| index.is_zero()) && base.ty() == operation.ty {
            return base.because("all its indices are zero");
        }
        if operation.operands.iter().any(|operand| operand.is_poison()) {
            return model.poison().because("an operand is poison");
        }
        if self.is_undef(base) {
            return model.made(Constant::undef(operation.ty)).because("its base is undef");
        }
        let &[index] = indices else { return None };
        let element = model.function().inst(model.inst()?).element()?;
        let size = model.module().data_layout.size_of(model.types(), element)?;
        if size == 0 {
            return base.because("its elements take no room");
        }
        let shifted = index.with_constant(Opcode::AShr).map(|(bytes, by)| (bytes, by.with(1) << by.amount()));
        let scaled = shifted.or(index.with_constant(Opcode::SDiv)).filter(|_| index.has(Flag::EXACT));
        let (bytes, unit) = scaled.map_or((index, 1), |(bytes, unit)| (bytes, unit.signed()));
        let [to, from] = bytes.of(Opcode::Sub).filter(|_| unit == size.into())?;
        let target =
            to.addressed().filter(|target| target.underlying_object() == base.underlying_object())?;
        (from.addressed()? == base)
            .then(|| target.because("it adds to its base just the distance from there to that pointer"))?
    }

    pub(super) fn pointer_cast<'a>(self, operation: Operation<'_, 'a>) -> Answer<'a> {
        const BECAUSE: &str = "it undoes a cast that lost no bits";
        let operand = *operation.operands.first()?;
        let holds = |wide: Term<'_>, narrow: Term<'_>| {
            wide.folder().bits_of(wide.ty()) >= wide.folder().bits_of(narrow.ty())
        };
        match operation.opcode {
            Opcode::IntToPtr => {
                operand.under(Opcode::PtrToInt).filter(|&it| holds(operand, it))?.because(BECAUSE)
            }
            Opcode::PtrToInt => match operand.under(Opcode::IntToPtr) {
                Some(integer) => holds(operand, integer).then(|| integer.because(BECAUSE))?,
                None => {
                    let [base, index] =
                        operand.of(Opcode::GetElementPtr).filter(|_| operand.operands().count() == 2)?;
                    let [target, from] = index.of(Opcode::Sub)?;
                    let element = operand.function().inst(operand.inst()?).element()?;
                    (operand.types().int_width(element) == Some(8) && from.addressed() == Some(base))
                        .then(|| target.because("the base is added and taken away again"))?
                }
            },
            _ => None,
        }
    }

    pub(super) fn load<'a>(self, load: Term<'a>, pointer: Term<'a>) -> Answer<'a> {
        let object = pointer.underlying_object();
        let global = object.constant.filter(|_| !load.has(Flag::VOLATILE))?;
        let (base, offset) = pointer.strip_offsets(false);
        let contents = load.folder().load_at(load.ty(), global, (base == object).then_some(offset))?;
        load.made(contents).because("it reads a global constant")
    }
}
