//! Gives offsets that are too large for an access a common base.
//!
//! `p + 40000` and `p + 40004` each take instructions and a register. From a base at `p + 40000` they are 0
//! and 4, which fold into the accesses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::builder::Builder;
use crate::edit::Edit;
use crate::ir::{ConstantKind, Edge, InstId, Opcode, Position, Value};
use crate::passes::codegen_prepare::{Hook, State, Transform, Why, why};
use crate::target::placement::Shape;

pub const TRANSFORM: Transform = Transform { name: "large-offsets", hook: Hook::Round(run) };

/// A `getelementptr` and its offset.
type Far = (InstId, i64);

#[derive(Default)]
pub struct LargeOffsets {
    /// What this round's accesses could not fold.
    found: Vec<Far>,
    /// The bases made here, which are not split again.
    bases: FxHashSet<Value>,
}

impl LargeOffsets {
    pub fn note(&mut self, gep: InstId, offset: i64) {
        if !self.bases.contains(&Value::Inst(gep)) {
            self.found.push((gep, offset));
        }
    }
}

fn run(edit: &mut Edit<'_>, state: &mut State) -> bool {
    let mut groups = Vec::<Vec<Far>>::new();
    let mut places = FxHashMap::default();
    let mut seen = FxHashSet::default();
    for (gep, offset) in std::mem::take(&mut state.placement.large_offsets.found) {
        let root = edit.function().operands(gep).next();
        if let Some(root) = root.filter(|&root| seen.insert(gep) && can_follow(edit, root)) {
            let place = *places.entry(root).or_insert(groups.len());
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            groups[place].push((gep, offset));
        }
    }
    let mut has_changed = false;
    for group in groups {
        has_changed |= split(edit, state, group);
    }
    has_changed
}

/// Whether `root` is a pointer in its own right, with room after it for a new base.
fn can_follow(edit: &Edit<'_>, root: Value) -> bool {
    let function = edit.function();
    let Value::Inst(inst) = root else {
        return function
            .constant(root)
            .is_none_or(|constant| matches!(constant.kind, ConstantKind::Global(_)));
    };
    let opcode = function.opcode(inst);
    !opcode.is_cast()
        && !matches!(opcode, Opcode::GetElementPtr | Opcode::CallBr)
        && function.block_of(inst).is_some_and(|block| !function.opcode(function.terminator(block)).is_pad())
}

/// All of `group` start from one pointer.
fn split(edit: &mut Edit<'_>, state: &mut State, mut group: Vec<Far>) -> bool {
    group.sort_by_key(|&(_, offset)| offset);
    let lowest = group[0].1;
    let highest = group[group.len() - 1].1;
    if lowest == highest {
        return false;
    }
    let mut start = state.machine.cheap_base_offset(lowest, highest).unwrap_or(lowest);
    let mut rest = &group[..];
    while let Some(&(_, first)) = rest.first() {
        let near = rest.iter().take_while(|&&far| is_in_reach(edit, state, far, start)).count();
        if near > 0 {
            edit.step(|edit| rebase(edit, state, &rest[..near], start));
        }
        rest = &rest[near..];
        start = rest.first().map_or(first, |&(_, offset)| offset);
    }
    true
}

fn is_in_reach(edit: &Edit<'_>, state: &State, (gep, offset): Far, start: i64) -> bool {
    let module = edit.module();
    let function = edit.function();
    let shape = Shape { has_base: true, offset: offset - start, ..Shape::default() };
    let element = function.indexed_type(&module.types, gep, function.operands(gep).len());
    offset == start || element.is_some_and(|element| state.machine.can_address(module, shape, element))
}

/// Makes a base at `start`, and counts `near` from there.
fn rebase(edit: &mut Edit<'_>, state: &mut State, near: &[Far], start: i64) -> Why {
    let root = edit.function().operand(near[0].0, 0);
    let word = state.machine.without_pointers(edit.module(), edit.function().type_of(root));
    let at = just_after(edit, root);
    let bytes = edit.int(word, start.into());
    let base = Builder { edit, at, name: "splitgep" }.advance(root, bytes, false);
    state.placement.large_offsets.bases.insert(base);
    for &(gep, offset) in near {
        let at = Position::before(edit.function(), gep);
        let ty = edit.function().inst(gep).ty;
        let bytes = edit.int(word, (offset - start).into());
        let mut builder = Builder { edit, at, name: "" };
        let address = if offset == start { base } else { builder.advance(base, bytes, false) };
        let address = builder.pointer(address, ty);
        edit.replace(gep, address);
    }
    let geps = near.iter().map(|far| far.0).collect::<Vec<_>>();
    let furthest = near[near.len() - 1].1 - start;
    why!(geps, root, start, furthest, target = state.machine.arch.name();
        "Count {geps} from {root} + {start}",
        "No access on {target} reaches that far from {root}. From a new base {start} bytes on, the offsets \
         are at most {furthest}, and fold into the accesses.")
}

fn just_after(edit: &mut Edit<'_>, root: Value) -> Position {
    let function = edit.function();
    let Value::Inst(inst) = root else { return Position::first_free(function, function.entry()) };
    let after = Position::after(function, inst);
    let block = match function.opcode(inst) {
        Opcode::Phi => after.block,
        Opcode::Invoke => {
            let edge = Edge { from: after.block, index: 0 };
            let next = function.destination(edge);
            if function.single_predecessor(next).is_some() { next } else { edit.split_any_edge(edge) }
        }
        _ => return after,
    };
    Position::first_free(edit.function(), block)
}
