//! The `...` of a call. A front end reads a `va_list` in its target's own way, so each list says that the
//! registers are used up, and all its arguments lie where the stack's would.

use smallvec::smallvec;

use super::Machine;
use crate::interp::code::{Argument, Call};
use crate::interp::number::Words;
use crate::interp::shape::{align_of, size_of};
use crate::interp::stop::{Go, StopKind};
use crate::ir::TypeId;

/// The address of the next argument.
pub struct ArgumentList(pub u64);

#[derive(PartialEq)]
enum ListKind {
    /// `{gp_offset, fp_offset, overflow_arg_area, reg_save_area}`
    SystemV,
    /// `{stack, gr_top, vr_top, gr_offs, vr_offs}`
    Aarch64,
    Pointer,
}

impl Machine {
    /// Copies the arguments after the first `fixed` into a new stack object.
    pub(super) fn pack_arguments(&mut self, call: Option<&Call>, fixed: usize) -> Go<u64> {
        let arguments = call.and_then(|call| call.arguments.get(fixed..)).unwrap_or_default();
        // WebAssembly leaves a struct where it is, and passes its address.
        let is_wasm = self.program.module.triple.starts_with("wasm");
        let copied = |argument: &Argument| argument.by_value.filter(|_| !is_wasm);
        let mut end = ArgumentList(0);
        let place = |argument: &Argument| self.step_over(&mut end, copied(argument).unwrap_or(argument.ty));
        let offsets = arguments.iter().map(place).collect::<Go<Vec<_>>>()?;
        let area = self.push_object(end.0, 64)?;
        for (argument, offset) in arguments.iter().zip(offsets) {
            let base = self.top().base;
            let module = &self.program.module;
            let words = &self.registers[base..][argument.words.clone()];
            match copied(argument) {
                Some(ty) => {
                    self.memory.copy(area + offset, *words.first().unwrap_or(&0), size_of(module, ty)?)?
                }
                None => self.program.shapes.of(module, argument.ty)?.store(
                    &mut self.memory,
                    area + offset,
                    words,
                )?,
            }
        }
        Ok(area)
    }

    pub fn next_argument(&self, list: &mut ArgumentList, ty: TypeId) -> Go<Words> {
        let shape = self.program.shapes.of(&self.program.module, ty)?;
        let mut words = smallvec![0; shape.words];
        let missing = |_| StopKind::BadAccess.because("an argument is read that the call did not pass");
        shape.load(&self.memory, self.step_over(list, ty)?, &mut words).map_err(missing).map(|()| words)
    }

    /// Returns where the argument is.
    fn step_over(&self, list: &mut ArgumentList, ty: TypeId) -> Go<u64> {
        let module = &self.program.module;
        let slot = self.memory.pointer_bytes;
        let round_up = |value: u64, unit| value.checked_next_multiple_of(unit).unwrap_or(u64::MAX);
        let start = round_up(list.0, align_of(module, ty).max(slot));
        let size = size_of(module, ty)?;
        list.0 = start.saturating_add(round_up(size, slot));
        Ok(start.saturating_add(if self.memory.is_big_endian { slot.saturating_sub(size) } else { 0 }))
    }

    /// `va_start`
    pub fn start_list(&mut self, list: u64) -> Go {
        self.memory.write(list, self.list_size())?.fill(0);
        if self.list_kind() == ListKind::SystemV {
            self.memory.store(list, 4, 6 * 8)?;
            self.memory.store(list + 4, 4, 6 * 8 + 8 * 16)?;
        }
        let first = self.top().extra_arguments;
        self.memory.store_pointer(self.cursor_in(list), first)
    }

    /// `va_arg`
    pub(super) fn next_in_list(&mut self, list: u64, ty: TypeId) -> Go<Words> {
        let mut cursor = ArgumentList(self.memory.load_pointer(self.cursor_in(list))?);
        let value = self.next_argument(&mut cursor, ty)?;
        self.memory.store_pointer(self.cursor_in(list), cursor.0).map(|()| value)
    }

    /// A `va_list` as `vprintf` gets it.
    pub(super) fn passed_list(&self, list: u64) -> Go<ArgumentList> {
        let is_by_value = self.list_kind() == ListKind::Pointer;
        Ok(ArgumentList(if is_by_value { list } else { self.memory.load_pointer(self.cursor_in(list))? }))
    }

    pub fn list_size(&self) -> u64 {
        let pointer = self.memory.pointer_bytes;
        match self.list_kind() {
            ListKind::SystemV => 8 + 2 * pointer,
            ListKind::Aarch64 => 8 + 3 * pointer,
            ListKind::Pointer => pointer,
        }
    }

    fn cursor_in(&self, list: u64) -> u64 {
        list.wrapping_add(if self.list_kind() == ListKind::SystemV { 8 } else { 0 })
    }

    fn list_kind(&self) -> ListKind {
        let triple = &self.program.module.triple;
        match triple.split('-').next() {
            _ if triple.contains("windows") => ListKind::Pointer,
            Some("x86_64") => ListKind::SystemV,
            Some("aarch64" | "aarch64_be") if !triple.contains("apple") => ListKind::Aarch64,
            _ => ListKind::Pointer,
        }
    }
}
