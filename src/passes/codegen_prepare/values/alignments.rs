//! Tells `memcpy`, `memmove` and `memset` how well their pointers are aligned, so that they may use wide moves.

use crate::ir::{ConstantKind, Detail, InstId, Opcode, Type, Value, attribute_in};
use crate::passes::codegen_prepare::known_bits::KnownBits;
use crate::passes::codegen_prepare::{Cx, Hook, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "alignments", hook: Hook::Inst(|opcode| opcode == Opcode::Call, run) };

const DEPTH: u32 = 6;

/// No other transform gains from this, so it never calls for another round.
fn run(cx: &mut Cx<'_, '_>, call: InstId) -> bool {
    let mut kinds = [("memcpy", 2), ("memmove", 2), ("memset", 1)].into_iter();
    let Some((name, pointers)) = kinds.find(|(name, _)| cx.function().calls_intrinsic(call, name)) else {
        return false;
    };
    for index in 0..pointers {
        let function = cx.function();
        let Some(old) = function.inst(call).call().and_then(|call| call.argument_attributes.get(index))
        else {
            break;
        };
        let (pointer, stated) = (function.operand(call, index), alignment_in(old));
        let known = alignment(cx, pointer, DEPTH);
        if stated.is_some_and(|stated| stated >= known) {
            continue;
        }
        let new = match stated {
            Some(stated) => old.replace(&format!("align {stated}"), &format!("align {known}")),
            None => format!("{old} align {known}"),
        };
        cx.rewrite(|edit| {
            edit.redefine(call, |inst| {
                if let Detail::Call(call) = &mut inst.detail {
                    call.argument_attributes[index] = new.trim().into();
                }
            });
            why!(call, name, pointer, known; "Tell {name} the alignment of {pointer}",
                "{pointer} is known to be a multiple of {known}, which {call} did not say. \
                 The better the alignment, the wider the moves that it can become.")
        });
    }
    false
}

fn alignment_in(attributes: &str) -> Option<u64> {
    attribute_in(attributes, "align")?.parse().ok()
}

/// A power of two that divides the address.
fn alignment(cx: &Cx<'_, '_>, pointer: Value, depth: u32) -> u64 {
    let (module, function) = (cx.module(), cx.function());
    let found = match pointer {
        Value::Param(param) => alignment_in(&function.params[param].attributes),
        Value::Inst(inst) if depth > 0 => {
            let of = |value| alignment(cx, value, depth - 1);
            match function.opcode(inst) {
                Opcode::Alloca => function.inst(inst).alignment(),
                Opcode::Call | Opcode::Invoke => alignment_in(&function.inst(inst).flags),
                Opcode::Load => function.inst(inst).attachment("align").and_then(|promise| {
                    module.node_operands(&promise.node)?.first()?.strip_prefix("i64 ")?.parse().ok()
                }),
                Opcode::BitCast => Some(of(function.operand(inst, 0))),
                Opcode::Select => function.operands(inst).skip(1).map(of).min(),
                // One step beyond a phi, since it may lead in circles.
                Opcode::Phi => {
                    function.operands(inst).map(|value| alignment(cx, value, u32::from(depth > 1))).min()
                }
                Opcode::GetElementPtr => {
                    offset_bits(cx, inst).map(|bits| bits | of(function.operand(inst, 0)))
                }
                _ => None,
            }
        }
        _ => match function.constant(pointer).map(|constant| &constant.kind) {
            Some(ConstantKind::Global(name)) => module.stated_alignment(name),
            _ => None,
        },
    };
    found.map_or(1, |bits: u64| 1 << bits.trailing_zeros().min(32))
}

/// A number with no more trailing zeros than the offset of a `getelementptr` can have.
fn offset_bits(cx: &Cx<'_, '_>, gep: InstId) -> Option<u64> {
    let (module, function) = (cx.module(), cx.function());
    let (types, layout) = (&module.types, &module.data_layout);
    let (mut constant, mut varying) = (0u64, 0);
    for (position, index) in function.operands(gep).enumerate().skip(1) {
        let outer = function.indexed_type(types, gep, position - 1).filter(|_| position > 1);
        let stride = || layout.size_of(types, function.indexed_type(types, gep, position)?);
        match (function.int_value(index), outer) {
            (Some(field), Some(outer)) if matches!(types.structure(outer), Type::Struct { .. }) => {
                constant = constant.wrapping_add(layout.field_offset(types, outer, field as usize)?);
            }
            (Some(count), _) => constant = constant.wrapping_add(stride()?.wrapping_mul(count as u64)),
            (None, _) => {
                varying |= stride()?
                    .wrapping_mul(1 << KnownBits::of(module, function, index).zeros.trailing_ones().min(32))
            }
        }
    }
    Some(constant | varying)
}
