//! Which handlers take a C++ exception, by the type information of the Itanium ABI.

use crate::interp::memory::Memory;
use crate::interp::number::sign_extend;

/// Ends the search for a base class in type information that loops.
const MAX_BASES: usize = 1000;

/// An exception, known by the address of its object.
#[derive(Clone, Copy)]
pub struct Thrown {
    pub object: u64,
    pub type_info: u64,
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
    let word = memory.pointer_bytes;
    let read = |address| memory.load_pointer(address).ok();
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
        let is_virtual = flags & 1 != 0;
        let is_public = flags & 2 != 0;
        let offset = flags >> 8;
        // The object's virtual table says where a virtual base is.
        let offset = if is_virtual { signed(read(object)?.wrapping_add_signed(offset))? } else { offset };
        if is_public {
            bases.push((read(entry)?, offset as u64));
        }
    }
    Some(bases)
}
