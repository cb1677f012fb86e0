//! Stores two halves apart, where joining them would move a float into an integer register.

use crate::edit::Edit;
use crate::ir::{Function, InstId, Instruction, Opcode, Position, Type, TypeId, Types, Value};
use crate::passes::codegen_prepare::placement::builder::Builder;
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "merged-stores", hook: Hook::Inst(|opcode| opcode == Opcode::Store, run) };

fn run(edit: &mut Edit<'_>, state: &mut State, store: InstId) -> bool {
    let types = &edit.module().types;
    let function = edit.function();
    let whole = function.operand(store, 0);
    let Some(bits) = types.int_width(function.type_of(whole)).filter(|bits| bits % 16 == 0) else {
        return false;
    };
    let half_bits = bits / 2;
    let Some(halves @ [low, high]) = halves(function, whole, half_bits) else { return false };
    let fits = |half| types.int_width(function.type_of(half)).is_some_and(|bits| bits <= half_bits);
    let is_float = |half| {
        let cast = function.defined_by(half, Opcode::BitCast);
        cast.is_some_and(|cast| types.is_float(types.scalar(function.type_of(function.operand(cast, 0)))))
    };
    if !state.machine.stores_halves_apart()
        || edit.module().has_typed_pointers
        || !function.inst(store).is_simple()
        || !halves.into_iter().all(fits)
        || is_float(low) == is_float(high)
    {
        return false;
    }
    edit.step(|edit| {
        split(edit, store, halves, half_bits);
        why!(whole, low, high; "Store the halves of {whole} apart",
            "{whole} only joins {low} and {high} for a store, and one of them is a float. Two stores are \
             cheaper than moving it to an integer register, shifting and joining.")
    });
    true
}

/// `low` and `high` in `zext low | zext high << bits`, if nothing else uses the steps between.
fn halves(function: &Function, whole: Value, bits: u32) -> Option<[Value; 2]> {
    let or = function.defined_by(whole, Opcode::Or)?;
    let only_for_this =
        |value, opcode| function.defined_by(value, opcode).filter(|_| function.has_one_use(value));
    let extended = |value| Some(function.operand(only_for_this(value, Opcode::ZExt)?, 0));
    [[0, 1], [1, 0]].into_iter().find_map(|[lower, upper]| {
        let shift = only_for_this(function.operand(or, upper), Opcode::Shl)?;
        function.int_value(function.operand(shift, 1)).filter(|&amount| amount == bits.into())?;
        Some([extended(function.operand(or, lower))?, extended(function.operand(shift, 0))?])
    })
}

fn split(edit: &mut Edit<'_>, store: InstId, halves: [Value; 2], bits: u32) {
    let module = edit.module();
    let ty = module.types.intern(Type::Int(bits));
    let whole = edit.function().type_of(edit.function().operand(store, 0));
    let alignment = edit.function().inst(store).alignment();
    let alignment = alignment.or_else(|| module.data_layout.align_of(&module.types, whole)).unwrap_or(1);
    let second_in_memory = usize::from(!module.data_layout.is_big_endian());
    for (index, half) in halves.map(|half| cast_nearby(edit, store, half)).into_iter().enumerate() {
        let mut value = half;
        if edit.function().type_of(half) != ty {
            let extension = edit.build_before(store, "", Instruction::new(Opcode::ZExt, ty), &[half]);
            value = edit.folded(extension);
        }
        let mut address = edit.function().operand(store, 1);
        let mut alignment = alignment;
        if index == second_in_memory {
            address = next_element(edit, store, address, ty);
            alignment = alignment.min(1 << (bits / 8).trailing_zeros());
        }
        let suffix = format!(", align {alignment}").into();
        let part = Instruction { suffix, ..Instruction::new(Opcode::Store, Types::VOID) };
        edit.build_before(store, "", part, &[value, address]);
    }
    edit.erase(store);
}

/// Instruction selection stores the float itself only if it sees the `bitcast`.
fn cast_nearby(edit: &mut Edit<'_>, store: InstId, half: Value) -> Value {
    let function = edit.function();
    match function.defined_by(half, Opcode::BitCast) {
        Some(cast) if function.block_of(cast) != function.block_of(store) => edit.compute_before(
            store,
            "",
            Opcode::BitCast,
            function.type_of(half),
            &[function.operand(cast, 0)],
        ),
        _ => half,
    }
}

fn next_element(edit: &mut Edit<'_>, store: InstId, address: Value, element: TypeId) -> Value {
    let one = edit.int(edit.module().types.intern(Type::Int(32)), 1);
    let ty = edit.function().type_of(address);
    Builder { at: Position::before(edit.function(), store), edit, name: "" }.element(
        element,
        ty,
        &[address, one],
        false,
    )
}
