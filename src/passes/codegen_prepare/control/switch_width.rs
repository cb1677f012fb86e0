//! Widens a switch's condition to a whole register once, so that no case's comparison has to.

use crate::edit::Edit;
use crate::ir::{Detail, InstId, Opcode, Type, Use, Value, wrap_unsigned};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "switch-width", hook: Hook::InstAndOn(|opcode| opcode == Opcode::Switch, run) };

fn run(edit: &mut Edit<'_>, state: &mut State, switch: InstId) -> bool {
    let function = edit.function();
    let types = &edit.module().types;
    let condition = function.operand(switch, 0);
    let Some(bits) = types.int_width(function.type_of(condition)) else { return false };
    let width = state.machine.switch_width(bits);
    if width <= bits {
        return false;
    }
    // The caller has already extended such an argument.
    let arrives = |key| match condition {
        Value::Param(param) => edit.module().attribute_set(&function.params[param].attributes).has(key),
        _ => false,
    };
    let is_signed =
        !arrives("zeroext") && (arrives("signext") || state.machine.prefers_sign_extension(bits, width));
    let opcode = if is_signed { Opcode::SExt } else { Opcode::ZExt };
    let wide = types.intern(Type::Int(width));
    let Detail::Cases(cases) = &function.inst(switch).detail else { return false };
    let cases: Vec<_> = cases.iter().filter_map(|&case| function.int_value(Value::Const(case))).collect();

    edit.step(|edit| {
        let extension = edit.compute_before(switch, "", opcode, wide, &[condition]);
        edit.set_operand(Use::new(switch, 0), extension);
        let extended = |case| if is_signed { case } else { wrap_unsigned(case, bits).cast_signed() };
        let cases = cases.into_iter().map(|case| edit.case_value(wide, extended(case))).collect();
        edit.redefine(switch, |switch| switch.detail = Detail::Cases(cases));
        why!(condition, bits, width, opcode, extension, target = state.machine.arch.name();
            "Widen the switch on {condition}",
            "A switch on {target} compares {width} bits, and {condition} has {bits}. One {opcode}, \
             {extension}, saves an extension for each case.")
    });
    true
}
