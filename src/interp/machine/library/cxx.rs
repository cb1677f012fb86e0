//! The Itanium C++ runtime's exceptions and guards. The standard library is not here.

use rustc_hash::FxHashMap;

use super::{Builtin, Machine};
use crate::interp::machine::{Flow, Thrown};

use crate::interp::stop::{Go, StopKind};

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
            exception.handlers += 1;
            exception.is_in_flight = false;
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
        let destructor = exception.destructor;
        let free = move |machine: &mut Self, _| machine.free(object).map(Flow::Value);
        self.library.exceptions.live.remove(&object);
        if destructor == 0 { free(self, 0) } else { self.call_then(destructor, &[object], free) }
    }
}
