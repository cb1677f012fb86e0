//! Moving an instruction that gives the same value in every iteration to the preheader.

use crate::analysis::LoopId;
use crate::analysis::effects::{Effects, is_speculatable};
use crate::edit::{Edit, Subject};
use crate::ir::{BlockId, InstId, Position, Value};
use crate::passes::why::why;

/// Other metadata may be true only under the conditions that the instruction is taken out of.
const KEPT_METADATA: [&str; 2] = ["dbg", "DIAssignID"];

/// Hoists `inst` after its operands, to clear the block `test`. As in LLVM, what has been hoisted stays so
/// when a later operand cannot follow.
pub fn hoist(edit: &mut Edit<'_>, id: LoopId, inst: InstId, test: BlockId) -> bool {
    let header = edit.loops().header(id);
    let mut pending = vec![inst];
    while let Some(&inst) = pending.last() {
        let module = edit.module();
        let function = edit.function();
        let loops = edit.loops();
        let is_inside =
            |&inst: &InstId| function.block_of(inst).is_some_and(|block| loops.contains(id, block));
        if !is_inside(&inst) {
            pending.pop();
            continue;
        }
        let can_move = is_speculatable(module, function, inst) && !Effects::of(module, function, inst).reads;
        let Some(preheader) = can_move.then(|| loops.preheader(function, id)).flatten() else { return false };
        let varying = function.operands(inst).filter_map(Value::as_inst).find(is_inside);
        match varying {
            Some(operand) => pending.push(operand),
            None => edit.step(|edit| {
                edit.move_inst(
                    inst,
                    Position::before(edit.function(), edit.function().terminator(preheader)),
                );
                edit.keep_attachments(inst, &KEPT_METADATA);
                why!(inst, header, preheader, test; "Hoist {inst}",
                    "{inst} is the same in every iteration of the loop at {header}, and is safe to \
                     compute early, so it moves to the preheader {preheader}. The aim is to leave {test} \
                     with only its exit test, which might then join another.")
                .about(Subject { insts: vec![inst], ..test.into() })
            }),
        }
    }
    true
}
