//! Drops an `and` whose mask keeps all the bits that its operand can have.

use super::Rewriter;
use crate::analysis::value::Int;
use crate::ir::{InstId, Opcode};
use crate::passes::why::why;

pub fn drop(rewriter: &mut Rewriter<'_, '_>, inst: InstId) -> Option<()> {
    let function = rewriter.edit.function();
    let range = rewriter.range(inst, 0).filter(|_| function.opcode(inst) == Opcode::And)?;
    let [operand, mask] = [0, 1].map(|index| function.operand(inst, index));
    let kept = Int::new(function.splat_value(mask)?, range.bits());
    if kept.is_zero() || !(kept & kept.next()).is_zero() || range.bounds(false)[1] > kept {
        return None;
    }
    let premises = rewriter.premises(inst);
    // Its users read the operand from now on.
    let (node, known) = (rewriter.node(inst), rewriter.beliefs.of(rewriter.input(inst, 0)).clone());
    rewriter.beliefs.cells_mut(node).fill(known);
    rewriter.edit.step(|edit| {
        edit.replace(inst, operand);
        why!(inst, operand, mask, premises; "Drop the mask in {inst}",
            "Since {premises}, the mask {mask} clears none of its bits, and {inst} is just {operand}.")
    });
    Some(())
}
