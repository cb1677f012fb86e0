//! Comparisons of pointers, by the objects that they point into.

use super::{Answer, Query};
use crate::analysis::value::idioms::{Comparison, with_signedness};
use crate::analysis::value::term::Term;
use crate::ir::{Opcode, Predicate};

/// How many objects a pointer is followed to, through phis and selects.
const MAX_OBJECTS: usize = 16;

impl Query {
    pub(super) fn compare_pointers(self, asked: Comparison<'_>) -> Answer<'_> {
        let pointers = match (asked.left.addressed(), asked.right.addressed()) {
            _ if asked.predicate.is_signed() => return None,
            (Some(left), Some(right)) => [left, right],
            _ => asked.left.is_pointer().then_some([asked.left, asked.right])?,
        };
        // Only offsets that stay in bounds keep their order.
        let [(left, near), (right, far)] =
            pointers.map(|pointer| pointer.strip_offsets(!asked.is_equality()));
        if left == right {
            let answer = with_signedness(asked.predicate, true).holds(Some(near.cmp(&far)));
            return asked.is(Some(answer), "both are a fixed distance from one pointer");
        }
        let answer = asked.given(Predicate::Ne)?;
        let are_apart = [(left, right, near - far), (right, left, far - near)].into_iter().any(
            |(one, other, distance)| {
                lies_inside_own_object(one, other, distance) || is_heap_against_fixed(one, other)
            },
        );
        asked.is(are_apart.then_some(answer), "they point into different objects")
    }
}

/// Whether `one` and `other` are two objects, and `distance` bytes into the first is still inside it.
fn lies_inside_own_object(one: Term<'_>, other: Term<'_>, distance: i128) -> bool {
    let size = |object: Term<'_>| object.object_size().filter(|&size| size != 0);
    (one.is_on_stack() || other.is_on_stack())
        && size(other).and(size(one)).is_some_and(|size| (0..size.into()).contains(&distance))
}

/// Fresh memory is never on the stack, or in a global that no other module can replace.
fn is_heap_against_fixed(one: Term<'_>, other: Term<'_>) -> bool {
    let (module, function) = (one.module(), one.function());
    let is_fresh = |object: Term<'_>| {
        object.inst().is_some_and(|call| module.call_has(function, call, crate::ir::Slot::Result, "noalias"))
    };
    let is_fixed = |object: Term<'_>| match object.constant.and_then(|constant| constant.global()) {
        Some(name) => {
            module.global_says(name, &["private", "internal", "hidden", "protected", "unnamed_addr"])
                && !module.global_says(name, &["thread_local"])
        }
        None => {
            let alloca = object.inst().filter(|_| object.opcode() == Some(Opcode::Alloca));
            alloca.is_some_and(|alloca| function.is_static_alloca(alloca)) || object.is_passed_by_value()
        }
    };
    all_objects(one, is_fresh) && all_objects(other, is_fixed)
}

fn all_objects<'a>(pointer: Term<'a>, holds: impl Fn(Term<'a>) -> bool) -> bool {
    let mut pending = vec![pointer];
    let mut seen = Vec::new();
    while let Some(object) = pending.pop().map(Term::underlying_object) {
        match object.opcode() {
            _ if seen.contains(&object) => continue,
            _ if seen.len() == MAX_OBJECTS => return false,
            Some(Opcode::Select) => pending.extend(object.operands().skip(1)),
            Some(Opcode::Phi) => pending.extend(object.operands()),
            _ if !holds(object) => return false,
            _ => {}
        }
        seen.push(object);
    }
    true
}
