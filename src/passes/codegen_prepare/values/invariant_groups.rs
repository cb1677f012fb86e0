//! Drops the barriers and the metadata of `invariant.group`, which only devirtualisation reads.

use crate::edit::Edit;
use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform = Transform {
    name: "invariant-groups",
    hook: Hook::Inst(|opcode| matches!(opcode, Opcode::Load | Opcode::Store | Opcode::Call), run),
};

const KIND: &str = "invariant.group";

fn run(edit: &mut Edit<'_>, _: &mut State, inst: InstId) -> bool {
    let function = edit.function();
    let barriers = ["launder.invariant.group", "strip.invariant.group"];
    let is_barrier = barriers.iter().any(|name| function.calls_intrinsic(inst, name));
    if is_barrier {
        let pointer = function.operand(inst, 0);
        edit.step(|edit| {
            edit.replace(inst, pointer);
            why!(inst, pointer; "Drop the barrier {inst}",
                "{inst} is {pointer} under another name. That kept devirtualisation honest, \
                 and would now only hide the address from instruction selection.")
        });
    } else if function.inst(inst).attachment(KIND).is_some() {
        edit.step(|edit| {
            edit.set_attachment(inst, KIND, None);
            why!(inst; "Drop !invariant.group from {inst}",
                "The barriers that limit its promise are being dropped, so the promise goes too.")
        });
    }
    is_barrier
}
