//! Widens a switch's condition to a whole register once, so that no case's comparison has to.

use crate::ir::{Detail, InstId, Instruction, Opcode, Position, Type, Use, Value, wrap_unsigned};
use crate::passes::codegen_prepare::{Cx, Hook, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "switch-width", hook: Hook::InstAndOn(|opcode| opcode == Opcode::Switch, run) };

fn run(cx: &mut Cx<'_, '_>, switch: InstId) -> bool {
    let (function, types) = (cx.function(), &cx.module().types);
    let condition = function.operand(switch, 0);
    let Some(bits) = types.int_width(function.type_of(condition)) else { return false };
    let width = cx.machine.switch_width(bits);
    if width <= bits {
        return false;
    }
    // The caller has already extended such an argument.
    let arrives = |key| match condition {
        Value::Param(param) => cx.module().attribute_set(&function.params[param].attributes).has(key),
        _ => false,
    };
    let is_signed =
        !arrives("zeroext") && (arrives("signext") || cx.machine.prefers_sign_extension(bits, width));
    let (opcode, wide) =
        (if is_signed { Opcode::SExt } else { Opcode::ZExt }, types.intern(Type::Int(width)));
    let Detail::Cases(cases) = &function.inst(switch).detail else { return false };
    let cases: Vec<_> = cases.iter().filter_map(|&case| function.int_value(Value::Const(case))).collect();

    cx.rewrite(|edit| {
let at = Position::before(edit.function(), switch);
        let extension = edit.build(at, "", Instruction::new(opcode, wide), [condition]);
        edit.copy_location(switch, extension);
        edit.set_operand(Use::new(switch, 0), Value::Inst(extension));
        let widen = |case| match edit.int(wide, if is_signed { case } else { wrap_unsigned(case, bits) as i128 }) {
            Value::Const(constant) => constant,
            _ => unreachable!("an integer is a constant"),
        };
        let cases = cases.into_iter().map(widen).collect();
        edit.redefine(switch, |switch| switch.detail = Detail::Cases(cases));
        why!(condition, bits, width, opcode, extension, target = edit.machine.arch.name(); "Widen the switch on {condition}",
            "A switch on {target} compares {width} bits, and {condition} has {bits}. One {opcode}, {extension}, \
             saves an extension for each case.")
    });
    true
}
