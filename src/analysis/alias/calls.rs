//! Which memory a call may write, going by its attributes.

use super::Location;
use super::captures::{Escape, escape};
use super::objects::Object;
use super::overlap::{Extent, Place};
use crate::ir::{Function, InstId, Module, Opcode, Slot};

/// They count as writing only so that they stay in their place.
const MARKERS: [&str; 6] = [
    "assume",
    "experimental.guard",
    "experimental.noalias.scope.decl",
    "invariant.start",
    "pseudoprobe",
    "sideeffect",
];
/// They write through their first argument, as many bytes as the third says.
const BLOCK_WRITERS: [&str; 3] = ["memcpy", "memmove", "memset"];

/// The kinds of memory that the program can see, and whether a call may write them.
#[derive(Clone, Copy)]
struct Writes {
    arguments: bool,
    errno: bool,
    other: bool,
}

impl Writes {
    fn of(module: &Module, function: &Function, call: InstId) -> Self {
        let calls = |name: &&str| function.calls_intrinsic(call, name);
        let has = |key: &str| module.call_attribute(function, call, key).is_some();
        let only = |arguments| Self { arguments, errno: false, other: false };
        let has_bundles = function.inst(call).call().is_some_and(|call| !call.bundles.is_empty());
        match module.call_attribute(function, call, "memory") {
            _ if MARKERS.iter().any(calls) => only(false),
            _ if BLOCK_WRITERS.iter().any(calls) || calls(&"lifetime") => only(true),
            _ if has_bundles => Self::parse("readwrite"),
            Some(effects) => Self::parse(effects),
            None if has("inaccessiblememonly") => only(false),
            None if has("argmemonly") || has("inaccessiblemem_or_argmemonly") => only(true),
            None => Self::parse("readwrite"),
        }
    }

    /// From what `memory(...)` holds, such as `read, argmem: readwrite`.
    fn parse(effects: &str) -> Self {
        let parts = || effects.split(',').map(str::trim);
        let default = parts().find(|part| !part.contains(':')).unwrap_or("none");
        let writes = |kind: &str| {
            parts().find_map(|part| part.strip_prefix(kind)).unwrap_or(default).contains("write")
        };
        Self { arguments: writes("argmem:"), errno: writes("errnomem:"), other: default.contains("write") }
    }
}

impl Location<'_> {
    pub(super) fn may_be_written_by_call(self, call: InstId) -> bool {
        let Self { module, function, .. } = self;
        let details = function.inst(call).call().expect("a call");
        let has = |index, key: &str| module.call_has(function, call, Slot::Argument(index), key);
        let arguments = 0..details.argument_attributes.len();
        let object = Object::of(module, function, self.pointer);
        let local = if let Object::Local(local) = object { Some(local) } else { None };
        let slot = local.and_then(|local| function.defined_by(local, Opcode::Alloca));
        if let Some(slot) = slot {
            // A tail call promises not to touch the caller's frame.
            if matches!(&*details.tail, "tail" | "musttail")
                && !arguments.clone().any(|index| has(index, "byval"))
            {
                return false;
            }
            if function.calls_intrinsic(call, "stackrestore") && !function.is_static_alloca(slot) {
                return true;
            }
        }

        let writes = Writes::of(module, function, call);
        let is_private = || {
            let returns_twice = module.call_attribute(function, call, "returns_twice").is_some();
            local.is_some_and(|local| {
                local.as_inst() != Some(call)
                    && (slot.is_some() || !returns_twice)
                    && escape(module, function, local) != Escape::Fully
            })
        };
        let may_be_errno = local.is_none() && !matches!(self.place().extent, Extent::Bytes(5..));
        let is_written_through = |index: usize| {
            let pointer = function.operand(call, index);
            module.types.is_pointer(module.types.scalar(function.type_of(pointer)))
                && !["readonly", "readnone", "byval"].iter().any(|key| has(index, key))
                && written_extent(function, call, index)
                    .is_some_and(|extent| self.may_overlap(Place { pointer, extent }))
        };
        (writes.other && !is_private())
            || (writes.errno && may_be_errno)
            || (writes.arguments && (0..details.data_operands()).any(is_written_through))
    }
}

/// Nothing if the call does not write through this argument.
fn written_extent(function: &Function, call: InstId, index: usize) -> Option<Extent> {
    if !BLOCK_WRITERS.iter().any(|name| function.calls_intrinsic(call, name)) {
        return Some(Extent::Anywhere);
    }
    let length =
        function.operands(call).nth(2).and_then(|length| function.int_value(length)?.try_into().ok());
    (index == 0).then_some(length.map_or(Extent::Anywhere, Extent::Bytes))
}
