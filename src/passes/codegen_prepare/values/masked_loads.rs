//! Masks a load at once, if all its users want only its low bits. The pair is then one narrow load.

use rustc_hash::FxHashSet;

use crate::edit::Edit;
use crate::ir::{Flag, InstId, Instruction, Opcode, Position, Type, Use, Value, wrap_unsigned};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "masked-loads", hook: Hook::InstAndOn(|opcode| opcode == Opcode::Load, run) };

/// What the users of a load read of it, through any phis.
#[derive(Default)]
struct Demand {
    bits: u128,
    masks: Vec<(InstId, u128)>,
    /// Shifts and truncations, whose `nsw` may not survive the clearing of the high bits.
    others: Vec<InstId>,
}

fn run(edit: &mut Edit<'_>, state: &mut State, load: InstId) -> bool {
    let module = edit.module();
    let function = edit.function();
    let ty = edit.function().inst(load).ty;
    let is_done = function.only_user(Value::Inst(load)).is_some_and(|user| state.inserted.contains(&user));
    let width =
        module.types.int_width(ty).filter(|&it| it <= 128 && function.inst(load).is_simple() && !is_done);
    let Some((width, demand)) = width.and_then(|width| Some((width, demand(edit, load, width)?))) else {
        return false;
    };
    let narrow = demand.bits.trailing_ones();
    let is_whole_bytes = narrow >= 8 && narrow < width && demand.bits.count_ones() == narrow;
    if !is_whole_bytes
        || !demand.masks.iter().any(|&(_, mask)| mask == demand.bits)
        || !state.machine.has_extending_load(module, false, module.types.intern(Type::Int(narrow)), ty)
    {
        return false;
    }
    edit.step(|edit| {
        let at = Position::after(edit.function(), load);
        let mask = edit.int(ty, demand.bits.cast_signed());
        let and = edit.build(at, "", Instruction::new(Opcode::And, ty), [Value::Inst(load), mask]);
        if let Some(next) = at.before {
            edit.copy_location(next, and);
        }
        state.inserted.insert(and);
        edit.replace_uses(load, Value::Inst(and));
        edit.set_operand(Use::new(and, 0), Value::Inst(load));
        for &(old, mask) in &demand.masks {
            if mask == demand.bits && edit.function().operand(old, 0) == Value::Inst(and) {
                edit.replace_uses(old, Value::Inst(and));
                if state.next == Some(old) {
                    state.next = edit.function().next_inst(old);
                }
                edit.erase(old);
            }
        }
        for &other in &demand.others {
            edit.drop_flags(other, Flag::NSW);
        }
        why!(load, and, narrow, width; "Narrow the load {load}",
            "Its users read only the low {narrow} of its {width} bits. With the mask {and} right beside it, \
             instruction selection makes one {narrow}-bit load of the two.")
    });
    true
}

/// Nothing, if some user may read any bit.
fn demand(edit: &Edit<'_>, load: InstId, width: u32) -> Option<Demand> {
    let function = edit.function();
    let mut demand = Demand::default();
    let mut sources = vec![load];
    let mut seen = FxHashSet::default();
    while let Some(source) = sources.pop() {
        for Use { user, .. } in function.uses(Value::Inst(source)) {
            let constant = || Some(wrap_unsigned(function.int_value(function.operand(user, 1))?, width));
            let low_bits = match function.opcode(user) {
                Opcode::Phi => {
                    if seen.insert(user) {
                        sources.push(user);
                    }
                    continue;
                }
                Opcode::And => {
                    demand.bits |= constant()?;
                    demand.masks.push((user, constant()?));
                    continue;
                }
                Opcode::Shl => width - constant()?.min((width - 1).into()) as u32,
                Opcode::Trunc => edit.module().types.int_width(function.inst(user).ty)?,
                _ => return None,
            };
            demand.bits |= wrap_unsigned(-1, low_bits);
            demand.others.push(user);
        }
    }
    Some(demand)
}
