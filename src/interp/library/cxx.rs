//! The Itanium C++ runtime's exceptions and guards. The standard library is not here.

use rustc_hash::FxHashMap;

use super::{Builtin, Machine};
use crate::interp::machine::{Flow, Thrown};
use crate::interp::memory::Memory;
use crate::interp::number::sign_extend;
use crate::interp::stop::{Go, StopKind};

/// Ends the search for a base class in type information that loops.
const MAX_BASES: usize = 1000;

#[derive(Default)]
pub struct Exceptions {
    live: FxHashMap<u64, Exception>,
    /// Those whose handlers are running, the innermost last.
    caught: Vec<u64>,
}

struct Exception {
    type_info: u64,
    destructor: u64,
    /// Of the base class that its handler asks for.
    offset: u64,
    handlers: usize,
    is_in_flight: bool,
}

impl Exceptions {
    pub fn thrown(&self, object: u64) -> Option<Thrown> {
        Some(Thrown { object, type_info: self.live.get(&object)?.type_info })
    }

    pub fn set_offset(&mut self, object: u64, offset: u64) {
        self.live.entry(object).and_modify(|exception| exception.offset = offset);
    }

    fn get(&mut self, object: Option<u64>) -> Go<(u64, &mut Exception)> {
        let found = object.and_then(|object| Some((object, self.live.get_mut(&object)?)));
        found.ok_or_else(|| StopKind::Abort.because("there is no exception to handle"))
    }
}

pub fn find(name: &str) -> Option<Builtin> {
    Some(Builtin::Simple(match name {
        "__cxa_allocate_exception" => |m, [size, ..]| m.malloc(size, 1),
        "__cxa_free_exception" => |m, [object, ..]| m.free(object),
        "__cxa_get_exception_ptr" => |m, [object, ..]| m.caught_value(object),
        "__cxa_begin_catch" => |m, [object, ..]| {
            let (_, exception) = m.library.exceptions.get(Some(object))?;
            (exception.handlers, exception.is_in_flight) = (exception.handlers + 1, false);
            m.memory.claim(8)?;
            m.library.exceptions.caught.push(object);
            m.caught_value(object)
        },
        "__cxa_guard_acquire" => |m, [guard, ..]| Ok((m.memory.load(guard, 1)? == 0).into()),
        "__cxa_guard_release" => |m, [guard, ..]| m.memory.store(guard, 1, 1).map(|()| 0),
        // `<iostream>` makes such an object even in a program that only calls `printf`.
        "__cxa_guard_abort"
        | "_ZNSt8ios_base4InitC1Ev"
        | "_ZNSt8ios_base4InitD1Ev"
        | "_ZNSt9exceptionD2Ev" => |_, _| Ok(0),
        "_ZSt9terminatev" | "__cxa_call_unexpected" | "__cxa_pure_virtual" => {
            |_, _| Err(StopKind::Abort.because("the program called std::terminate"))
        }
        _ => return transfer(name),
    }))
}

fn transfer(name: &str) -> Option<Builtin> {
    Some(Builtin::Control(match name {
        "__cxa_throw" => |m, [object, type_info, destructor, ..]| {
            m.memory
                .kind_at(object)
                .ok_or_else(|| StopKind::BadAccess.because("what is thrown is no object"))?;
            let exception = Exception { type_info, destructor, offset: 0, handlers: 0, is_in_flight: true };
            m.library.exceptions.live.insert(object, exception);
            m.throw(Thrown { object, type_info })
        },
        "__cxa_rethrow" => |m, _| {
            let exceptions = &mut m.library.exceptions;
            let (object, exception) = exceptions.get(exceptions.caught.last().copied())?;
            exception.is_in_flight = true;
            let type_info = exception.type_info;
            m.throw(Thrown { object, type_info })
        },
        "__cxa_end_catch" => |m, _| m.end_catch(),
        _ => return None,
    }))
}

impl Machine {
    /// A handler for a pointer gets the pointer, and any other the object's address.
    fn caught_value(&mut self, object: u64) -> Go<u64> {
        let (_, &mut Exception { type_info, offset, .. }) = self.library.exceptions.get(Some(object))?;
        let is_pointer = self.memory.name_at(type_info).is_some_and(|name| name.text().starts_with("_ZTIP"));
        if is_pointer { self.memory.load_pointer(object) } else { Ok(object.wrapping_add(offset)) }
    }

    fn end_catch(&mut self) -> Go<Flow> {
        let innermost = self.library.exceptions.caught.pop();
        let (object, exception) = self.library.exceptions.get(innermost)?;
        self.memory.give_back(8);
        exception.handlers = exception.handlers.saturating_sub(1);
        if exception.handlers > 0 || exception.is_in_flight {
            return Ok(Flow::Value(0));
        }
        let (destructor, free) =
            (exception.destructor, move |machine: &mut Self, _| machine.free(object).map(Flow::Value));
        self.library.exceptions.live.remove(&object);
        if destructor == 0 { free(self, 0) } else { self.call_then(destructor, &[object], free) }
    }
}

/// The positive number by which a landing pad tells a type. Objects are at least 16 bytes apart.
pub fn type_id(type_info: u64) -> u64 {
    (type_info >> 4) % i32::MAX as u64 + 1
}

/// If a handler for the type `handler` takes the exception, the offset of that base class in its object.
pub fn catches(memory: &Memory, handler: u64, thrown: Thrown) -> Option<u64> {
    let mut pending = vec![(thrown.type_info, 0u64)];
    for _ in 0..MAX_BASES {
        let (class, offset) = pending.pop()?;
        if handler == class || handler == 0 {
            return Some(offset);
        }
        pending.extend(
            bases(memory, class, thrown.object.wrapping_add(offset))
                .unwrap_or_default()
                .into_iter()
                .map(|(base, at)| (base, offset.wrapping_add(at))),
        );
    }
    None
}

/// The type information of each public base class, and its offset in the object at `object`.
fn bases(memory: &Memory, class: u64, object: u64) -> Option<Vec<(u64, u64)>> {
    let (word, read) = (memory.pointer_bytes, |address| memory.load_pointer(address).ok());
    let signed = |address| Some(sign_extend(read(address)?, 8 * word as u32));
    let kind = memory.name_at(read(class)?)?.text();
    if kind.contains("__si_class_type_info") {
        return Some(vec![(read(class + 2 * word)?, 0)]);
    }
    let count =
        memory.load(class + 2 * word + 4, 4).ok().filter(|_| kind.contains("__vmi_class_type_info"))?;
    let mut bases = Vec::new();
    for entry in (0..count).map(|index| class + 2 * word + 8 + index * 2 * word) {
        let flags = signed(entry + word)?;
        let (is_virtual, is_public, offset) = (flags & 1 != 0, flags & 2 != 0, flags >> 8);
        // The object's virtual table says where a virtual base is.
        let offset = if is_virtual { signed(read(object)?.wrapping_add_signed(offset))? } else { offset };
        bases.extend(is_public.then_some((read(entry)?, offset as u64)));
    }
    Some(bases)
}
