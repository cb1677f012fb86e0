//! Turns a signed operation on numbers that are never negative into the unsigned one, which is often cheaper and
//! which other passes know more about.

use super::Rewriter;
use crate::ir::{Flag, InstId, Opcode};
use crate::passes::why::why;

pub fn convert(rewriter: &mut Rewriter<'_, '_>, inst: InstId) -> Option<()> {
    let signed = rewriter.edit.function().opcode(inst);
    // The sign of a shift's amount plays no part.
    let (unsigned, signed_operands) = match signed {
        Opcode::SExt => (Opcode::ZExt, 1),
        Opcode::SIToFP => (Opcode::UIToFP, 1),
        Opcode::AShr => (Opcode::LShr, 1),
        Opcode::SDiv => (Opcode::UDiv, 2),
        Opcode::SRem => (Opcode::URem, 2),
        _ => return None,
    };
    for index in 0..signed_operands {
        rewriter.range(inst, index).filter(|range| range.is_all_non_negative())?;
    }
    let premises = rewriter.premises(inst);
    rewriter.forget(inst);
    rewriter.edit.step(|edit| {
        edit.redefine(inst, |inst| {
            inst.opcode = unsigned;
            inst.flags.known.set(Flag::NNEG, unsigned.is_cast());
            inst.attachments.retain(|attachment| attachment.kind == "dbg");
        });
        why!(inst, signed, unsigned, premises; "Make {inst} unsigned",
            "Since {premises}, the {signed} in {inst} meets no negative number, and {unsigned} gives the \
             same.")
    });
    Some(())
}
