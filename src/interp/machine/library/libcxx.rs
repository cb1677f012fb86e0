//! The few functions that libc++'s containers and algorithms leave to its compiled part.

use std::cmp::Ordering;

use super::{Arguments, Builtin, Machine};
use crate::interp::machine::Flow;
use crate::interp::number::sign_extend;
use crate::interp::stop::{Go, StopKind};

pub fn find(name: &str) -> Option<Builtin> {
    // The namespace has the version of the ABI in its name.
    let name = name.strip_prefix("_ZNSt3__1").or_else(|| name.strip_prefix("_ZNSt3__2"))?;
    Some(match name {
        "22__libcpp_verbose_abortEPKcz" => Builtin::Variadic(1, |m, [format, ..], list| {
            let message = m.format(format, list)?;
            Err(StopKind::Abort.because(String::from_utf8_lossy(&message).trim_end()))
        }),
        "12__next_primeEm" => Builtin::Simple(|m, [least, ..]| m.next_prime(least)),
        "14__shared_countD2Ev" | "19__shared_weak_countD2Ev" => Builtin::Simple(|_, _| Ok(0)),
        "19__shared_weak_count14__release_weakEv" => Builtin::Control(release_weak),
        _ => return sort(name.strip_prefix("6__sortIRNS_6__lessI")?),
    })
}

/// `std::sort` of plain numbers. The name starts with the letter of their type.
fn sort(name: &str) -> Option<Builtin> {
    Some(Builtin::Simple(match name.bytes().next()? {
        b'a' => |m, range| m.sort_signed(range, 8),
        b's' => |m, range| m.sort_signed(range, 16),
        b'i' | b'w' => |m, range| m.sort_signed(range, 32),
        b'l' => |m, range| m.sort_signed(range, m.long_bits()),
        b'x' => |m, range| m.sort_signed(range, 64),
        b'c' => |m, range| {
            if m.is_char_signed() { m.sort_signed(range, 8) } else { m.sort_numbers(range, 8, u64::cmp) }
        },
        b'h' => |m, range| m.sort_numbers(range, 8, u64::cmp),
        b't' => |m, range| m.sort_numbers(range, 16, u64::cmp),
        b'j' => |m, range| m.sort_numbers(range, 32, u64::cmp),
        b'm' => |m, range| m.sort_numbers(range, m.long_bits(), u64::cmp),
        b'y' => |m, range| m.sort_numbers(range, 64, u64::cmp),
        b'f' => |m, range| {
            m.sort_numbers(range, 32, |&a, &b| f32::from_bits(a as u32).total_cmp(&f32::from_bits(b as u32)))
        },
        b'd' => {
            |m, range| m.sort_numbers(range, 64, |&a, &b| f64::from_bits(a).total_cmp(&f64::from_bits(b)))
        }
        _ => return None,
    }))
}

/// A `shared_ptr`'s block has a virtual table, and then its owners and its weak owners, each less one.
fn release_weak(machine: &mut Machine, [block, ..]: Arguments) -> Go<Flow> {
    /// The place of `__on_zero_shared_weak` in the table.
    const DEALLOCATE: u64 = 4;
    let word = machine.memory.pointer_bytes;
    let table = machine.memory.load_pointer(block)?;
    let others = machine.memory.load_pointer(block + 2 * word)?;
    machine.memory.store_pointer(block + 2 * word, others.wrapping_sub(1))?;
    if others > 0 {
        return Ok(Flow::Value(0));
    }
    let deallocate = machine.memory.load_pointer(table.wrapping_add(DEALLOCATE * word))?;
    machine.call_then(deallocate, &[block], |_, _| Ok(Flow::Value(0)))
}

impl Machine {
    /// How many buckets a hash table gets. Zero stays zero.
    fn next_prime(&mut self, least: u64) -> Go<u64> {
        // So many buckets could not be allocated, and the search would be long.
        self.memory.check_room(least)?;
        self.fuel -= least.isqrt() as i64;
        let is_prime = |&number: &u64| (2..=number.isqrt()).all(|divisor| number % divisor != 0);
        Ok(if least == 0 { 0 } else { (least.max(2)..u64::MAX).find(is_prime).unwrap_or(least) })
    }

    fn is_char_signed(&self) -> bool {
        let triple = &self.program.module.triple;
        let unsigned = ["aarch64", "arm", "thumb", "riscv", "powerpc", "s390"];
        triple.contains("apple") || !unsigned.iter().any(|machine| triple.starts_with(machine))
    }

    fn sort_signed(&mut self, range: Arguments, bits: u32) -> Go<u64> {
        self.sort_numbers(range, bits, |&a, &b| sign_extend(a, bits).cmp(&sign_extend(b, bits)))
    }

    fn sort_numbers(
        &mut self,
        [start, end, ..]: Arguments,
        bits: u32,
        order: impl Fn(&u64, &u64) -> Ordering,
    ) -> Go<u64> {
        let size = u64::from(bits / 8);
        self.memory.write(start, end.wrapping_sub(start))?;
        let places = (start..end).step_by(size as usize);
        let mut numbers = places.clone().map(|at| self.memory.load(at, size)).collect::<Go<Vec<_>>>()?;
        numbers.sort_unstable_by(order);
        self.fuel -= numbers.len() as i64 * i64::from(numbers.len().max(2).ilog2());
        places.zip(numbers).try_for_each(|(at, number)| self.memory.store(at, size, number)).map(|()| 0)
    }
}
