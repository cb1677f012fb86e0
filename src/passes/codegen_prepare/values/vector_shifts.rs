//! Shifts a vector by each of two splats and selects a result, instead of selecting the amount.
//!
//! Two shifts by one amount each are cheaper than one in which every lane has its own.

use smol_str::SmolStr;

use crate::edit::Edit;
use crate::ir::{Attributes, Detail, InstId, Instruction, Opcode, Value};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform = Transform {
    name: "vector-shifts",
    hook: Hook::Inst(|opcode| opcode.is_shift() || opcode == Opcode::Call, run),
};

const DEPTH: u32 = 6;

fn run(edit: &mut Edit<'_>, state: &mut State, shift: InstId) -> bool {
    let types = &edit.module().types;
    let function = edit.function();
    let is_funnel = ["fshl", "fshr"].iter().any(|name| function.calls_intrinsic(shift, name));
    let ty = function.inst(shift).ty;
    let index = 1 + usize::from(is_funnel);
    let lane = types.int_width(types.scalar(ty)).filter(|_| types.shape(ty).is_some());
    if !is_funnel && !function.opcode(shift).is_shift()
        || !lane.is_some_and(|bits| state.machine.prefers_uniform_shifts(bits.into()))
    {
        return false;
    }
    let amount = function.operand(shift, index);
    let Some(select) = function.defined_by(amount, Opcode::Select) else { return false };
    let [condition, yes, no] = [0, 1, 2].map(|index| function.operand(select, index));
    if !function.has_one_use(amount) || !is_splat(edit, yes, DEPTH) || !is_splat(edit, no, DEPTH) {
        return false;
    }
    let opcode = function.opcode(shift);
    let detail = function.inst(shift).detail.clone();
    let mut operands: Vec<_> = function.operands(shift).collect();
    edit.step(|edit| {
        let [one, other] = [yes, no].map(|splat| {
            operands[index] = splat;
            let mut detail = detail.clone();
            if let Detail::Call(call) = &mut detail {
                call.tail = SmolStr::default();
                call.result_attributes = SmolStr::default();
                call.attributes = Attributes::default();
            }
            let copy = Instruction { detail, ..Instruction::new(opcode, ty) };
            let copy = edit.build_before(shift, "", copy, &operands);
            edit.folded(copy)
        });
        let choice =
            edit.build_before(shift, "", Instruction::new(Opcode::Select, ty), &[condition, one, other]);
        let choice = edit.folded(choice);
        edit.replace(shift, choice);
        why!(shift, select, target = state.machine.arch.name(); "Hoist {shift} over {select}",
            "This {target} processor shifts all lanes by one amount cheaply, but not each by its own. \
             Both arms of {select} are splats, so it shifts by each and selects a result.")
    });
    true
}

/// Whether all lanes are alike.
fn is_splat(edit: &Edit<'_>, value: Value, depth: u32) -> bool {
    let module = edit.module();
    let function = edit.function();
    if let Some(constant) = function.constant(value) {
        return module.lanes(constant).is_some_and(|lanes| lanes.iter().all(|lane| *lane == lanes[0]));
    }
    if let Some(mask) = module.shuffle_mask(function, value) {
        return mask.iter().all(|lane| *lane == mask[0]);
    }
    value.as_inst().is_some_and(|inst| {
        let is_lanewise = function.opcode(inst).is_binary() || function.opcode(inst) == Opcode::Select;
        is_lanewise && depth > 0 && function.operands(inst).all(|operand| is_splat(edit, operand, depth - 1))
    })
}
