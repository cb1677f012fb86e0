//! After a safepoint, computes a pointer into an object again from the object's new address. The collector then
//! has one pointer less to relocate.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::edit::Edit;
use crate::ir::{Function, InstId, Instruction, Opcode, Position, Value};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform = Transform { name: "relocations", hook: Hook::Final(run) };

/// A pointer with a larger index is left to the collector.
const MAX_INDEX: i128 = 20;

/// A call of `gc.relocate`, with the places of its object and of its pointer among the live values.
#[derive(Clone, Copy)]
struct Relocation {
    call: InstId,
    base: usize,
    derived: usize,
}

fn run(edit: &mut Edit<'_>, _: &mut State) -> bool {
    let function = edit.function();
    let insts = function.blocks().flat_map(|block| function.insts(block));
    let statepoints: Vec<_> =
        insts.filter(|&inst| function.calls_intrinsic(inst, "experimental.gc.statepoint")).collect();
    let rewrites = edit.rewrites();
    for statepoint in statepoints {
        let relocations = relocations(edit.function(), statepoint);
        let mut derived = FxHashMap::<usize, Vec<Relocation>>::default();
        for &relocation in relocations.iter().filter(|relocation| relocation.base != relocation.derived) {
            derived.entry(relocation.base).or_default().push(relocation);
        }
        for object in relocations.iter().filter(|relocation| relocation.base == relocation.derived) {
            if let Some(pointers) = derived.get(&object.base) {
                put_first(edit, object.call, pointers);
                for &pointer in pointers {
                    derive_again(edit, statepoint, object.call, pointer);
                }
            }
        }
    }
    edit.rewrites() > rewrites
}

/// One for each pair of places, the newest first.
fn relocations(function: &Function, statepoint: InstId) -> Vec<Relocation> {
    let read = |call| {
        let place = |index| usize::try_from(function.int_value(function.operands(call).nth(index)?)?).ok();
        function.calls_intrinsic(call, "experimental.gc.relocate").then_some(())?;
        Some(Relocation { call, base: place(1)?, derived: place(2)? })
    };
    let mut seen = FxHashSet::default();
    let all = function.uses(Value::Inst(statepoint)).filter_map(|at| read(at.user));
    all.filter(|relocation| seen.insert((relocation.base, relocation.derived))).collect()
}

/// A value of the `gc-live` bundle. Before there was one, the place was among the arguments.
fn live_value(function: &Function, statepoint: InstId, place: usize) -> Option<Value> {
    let call = function.inst(statepoint).call()?;
    let mut first = call.argument_attributes.len();
    for (tag, count) in &call.bundles {
        if tag == "\"gc-live\"" {
            return (place < *count).then(|| function.operand(statepoint, first + place));
        }
        first += count;
    }
    function.operands(statepoint).nth(place)
}

/// The object's new address must be there for all pointers into it.
fn put_first(edit: &mut Edit<'_>, object: InstId, pointers: &[Relocation]) {
    let function = edit.function();
    let calls = pointers.iter().map(|pointer| pointer.call);
    let nearby = calls.filter(|&call| function.block_of(call) == function.block_of(object));
    let first =
        nearby.fold(object, |first, call| if function.comes_before(call, first) { call } else { first });
    if first != object {
        edit.step(|edit| {
            edit.move_inst(object, Position::before(edit.function(), first));
            why!(object, first; "Relocate {object} first",
                "{first} points into the object at {object}, and may be computed from it if that comes \
                 first.")
        });
    }
}

fn derive_again(edit: &mut Edit<'_>, statepoint: InstId, object: InstId, pointer: Relocation) {
    let function = edit.function();
    let relocated = pointer.call;
    let [base, derived] =
        [pointer.base, pointer.derived].map(|place| live_value(function, statepoint, place));
    let gep = derived.and_then(|derived| function.defined_by(derived, Opcode::GetElementPtr));
    let Some((base, gep)) = base.zip(gep) else { return };
    let ty = function.inst(gep).ty;
    let is_small = |index| function.int_value(index).is_some_and(|index| (0..=MAX_INDEX).contains(&index));
    if function.block_of(relocated) != function.block_of(object)
        || function.operand(gep, 0) != base
        || !function.operands(gep).skip(1).all(is_small)
        || [function.type_of(base), ty] != [object, relocated].map(|call| function.inst(call).ty)
    {
        return;
    }
    let again = Instruction {
        detail: function.inst(gep).detail.clone(),
        ..Instruction::new(Opcode::GetElementPtr, ty)
    };
    let operands: Vec<_> = [Value::Inst(object)].into_iter().chain(function.operands(gep).skip(1)).collect();
    let name = function.inst(relocated).name_text().to_owned();
    edit.step(|edit| {
        let again = edit.build(Position::after(edit.function(), object), "", again, operands);
        edit.copy_location(relocated, again);
        edit.replace(relocated, Value::Inst(again));
        edit.rename(again, &name);
        why!(relocated, gep, base, object; "Compute {relocated} from {object}",
            "{gep} is at a small fixed distance from {base}, so the collector need not relocate it: \
             {relocated} is at the same distance from {object}.")
    });
}
