//! Adds the promises that the operands' ranges prove: `nuw`, `nsw` and `nneg`. Later passes rely on them.

use super::Rewriter;
use crate::ir::{Flag, Flags, InstId, Opcode};
use crate::passes::why::why;

pub fn add(rewriter: &mut Rewriter<'_, '_>, inst: InstId) -> Option<()> {
    let new = provable(rewriter, inst)? - rewriter.edit.function().inst(inst).flags.known;
    if new.is_empty() {
        return None;
    }
    let opcode = rewriter.edit.function().opcode(inst);
    let meaning = match (opcode, new.contains(Flag::NUW), new.contains(Flag::NSW)) {
        (Opcode::GetElementPtr, ..) => "only goes forwards, and cannot wrap",
        (_, true, true) => "cannot wrap, be it read as signed or as unsigned",
        (_, true, false) => "cannot wrap as an unsigned number",
        (_, false, true) => "cannot wrap as a signed number",
        _ => "never meets a negative number",
    };
    let premises = rewriter.premises(inst);
    rewriter.edit.step(|edit| {
        edit.redefine(inst, |inst| inst.flags.known |= new);
        why!(inst, opcode, premises, meaning, flags = Flags::from(new).words().collect::<Vec<_>>().join(" ");
            "Mark {inst} {flags}", "Since {premises}, the {opcode} in {inst} {meaning}.")
    });
    Some(())
}

fn provable(rewriter: &Rewriter<'_, '_>, inst: InstId) -> Option<Flag> {
    use Opcode::*;
    let function = rewriter.edit.function();
    let range = |index| rewriter.range(inst, index);
    let where_true = |never_wraps: &dyn Fn(bool) -> bool| {
        [(Flag::NUW, false), (Flag::NSW, true)]
            .into_iter()
            .filter(|&(_, is_signed)| never_wraps(is_signed))
            .map(|it| it.0)
            .collect()
    };
    match function.opcode(inst) {
        opcode @ (Add | Sub | Mul | Shl) => {
            let (left, right) = (range(0)?, range(1)?);
            Some(where_true(&|is_signed| left.never_wraps(opcode, right, is_signed)))
        }
        Trunc => {
            let types = &rewriter.edit.module().types;
            let (wide, bits) = (range(0)?, types.int_width(types.scalar(function.inst(inst).ty))?);
            Some(where_true(&|is_signed| wide.fits(bits, is_signed)))
        }
        ZExt | UIToFP => range(0)?.is_all_non_negative().then_some(Flag::NNEG),
        GetElementPtr if function.inst(inst).has_flag(Flag::NUSW) => {
            let mut indices = (1..function.operands(inst).len()).map(range);
            indices.all(|index| index.is_some_and(|index| index.is_all_non_negative())).then_some(Flag::NUW)
        }
        _ => None,
    }
}
