//! `malloc` and `new`. Neither returns null: running out of memory stops the run.

use super::{Builtin, Machine};
use crate::interp::memory::Kind;
use crate::interp::stop::{Go, StopKind};

pub fn find(name: &str) -> Option<Builtin> {
    let is_operator = |mangled: [&str; 2]| mangled.iter().any(|start| name.starts_with(start));
    Some(Builtin::Simple(match name {
        "malloc" => |m, [size, ..]| m.malloc(size, 1),
        "calloc" => |m, [count, size, ..]| m.malloc(count.saturating_mul(size), 1),
        "aligned_alloc" | "memalign" => |m, [align, size, ..]| m.malloc(size, align),
        "posix_memalign" => |m, [result, align, size, ..]| {
            let block = m.malloc(size, align)?;
            m.memory.store_pointer(result, block).map(|()| 0)
        },
        "realloc" => |m, [old, size, ..]| m.realloc(old, size),
        "reallocarray" => |m, [old, count, size, ..]| m.realloc(old, count.saturating_mul(size)),
        "free" => |m, [block, ..]| m.free(block),
        _ if is_operator(["_ZdlPv", "_ZdaPv"]) => |m, [block, ..]| m.free(block),
        _ if !is_operator(["_Znw", "_Zna"]) || name.ends_with("Pv") => return None,
        _ if name.contains("align_val_t") => |m, [size, align, ..]| m.malloc(size, align),
        _ => |m, [size, ..]| m.malloc(size, 1),
    }))
}

impl Machine {
    pub(super) fn malloc(&mut self, size: u64, align: u64) -> Go<u64> {
        self.memory.allocate(size, align, Kind::Heap).inspect(|_| self.spend(size))
    }

    fn realloc(&mut self, old: u64, size: u64) -> Go<u64> {
        let kept = self.block_size(old)?.min(size);
        let new = if size == 0 && old != 0 { 0 } else { self.malloc(size, 1)? };
        self.copy(new, old, kept)?;
        self.free(old).map(|_| new)
    }

    pub(super) fn free(&mut self, block: u64) -> Go<u64> {
        self.block_size(block)?;
        if block != 0 {
            self.memory.release(block);
        }
        Ok(0)
    }

    fn block_size(&self, block: u64) -> Go<u64> {
        match self.memory.kind_at(block) {
            _ if block == 0 => Ok(0),
            Some(Kind::Heap) => Ok(self.memory.rest(block).unwrap_or_default().len() as u64),
            Some(Kind::Freed) => Err(StopKind::BadAccess.because("this heap block has already been freed")),
            _ => Err(StopKind::BadAccess.because("this pointer is not the start of a heap block")),
        }
    }
}
