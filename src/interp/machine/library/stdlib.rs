//! The rest of `<stdlib.h>`, `assert`, `setjmp`, and LLVM's profile runtime.

use std::collections::VecDeque;

use super::{Builtin, Machine, odd_call};
use crate::interp::code::Call;
use crate::interp::machine::{Flow, Outcome};
use crate::interp::number::{low_bits, sign_extend};
use crate::interp::stop::{Go, StopKind};

pub fn find(name: &str) -> Option<Builtin> {
    Some(Builtin::Simple(match name {
        "abort" => |_, _| Err(StopKind::Abort.because("the program called abort")),
        "__assert_fail" => |m, [condition, file, line, ..]| m.fail_assertion(condition, file, line),
        "__assert_rtn" => |m, [_, file, line, condition, ..]| m.fail_assertion(condition, file, line),
        "exit" => return Some(Builtin::Control(|m, [status, ..]| m.finish(Outcome::Exited(status as i32)))),
        "_exit" | "_Exit" | "quick_exit" => return Some(Builtin::Control(exit_at_once)),
        "atexit" | "__cxa_atexit" | "__cxa_thread_atexit" => |m, [handler, argument, ..]| {
            m.memory.claim(16).map(|()| m.library.at_exit.push((handler, argument))).map(|()| 0)
        },
        "setjmp" | "_setjmp" | "sigsetjmp" | "__sigsetjmp" => {
            |m, [buffer, ..]| m.set_jump(buffer).map(|()| 0)
        }
        "longjmp" | "_longjmp" | "siglongjmp" => {
            |m, [buffer, value, ..]| m.long_jump(buffer).map(|()| value.max(1))
        }
        "abs" => |_, [value, ..]| Ok(sign_extend(value, 32).unsigned_abs()),
        "labs" => |m, [value, ..]| Ok(sign_extend(value, m.long_bits()).unsigned_abs()),
        "llabs" | "imaxabs" => |_, [value, ..]| Ok((value as i64).unsigned_abs()),
        "div" | "ldiv" | "lldiv" | "imaxdiv" => return Some(Builtin::Typed(divide)),
        "rand" | "random" => |m, _| Ok(m.library.random.next().into()),
        "srand" | "srandom" => |m, [seed, ..]| {
            m.library.random = Random::seeded(seed as u32);
            Ok(0)
        },
        // There is no environment, no shell, and no locale but "C".
        "getenv" => |_, _| Ok(0),
        "system" => |_, [command, ..]| Ok(if command == 0 { 0 } else { u64::MAX }),
        "setlocale" => |m, [_, name, ..]| {
            let is_known = name == 0 || matches!(m.memory.string(name)?, b"" | b"C" | b"POSIX");
            if is_known { m.own_text("C") } else { Ok(0) }
        },
        "__llvm_profile_instrument_target" | "__llvm_profile_instrument_memop" => {
            |m, [value, descriptor, index, ..]| {
                m.counters.sample_described(value, descriptor, index);
                Ok(0)
            }
        }
        "__llvm_profile_register_function" | "__llvm_profile_register_names_function" => |_, _| Ok(0),
        _ => return None,
    }))
}

fn exit_at_once(machine: &mut Machine, [status, ..]: super::Arguments) -> Go<Flow> {
    machine.library.at_exit.clear();
    machine.finish(Outcome::Exited(status as i32))
}

/// Each target returns the two results in its own way: in memory, in one integer, or as a pair.
fn divide(machine: &mut Machine, call: &Call) -> Go<Flow> {
    let bits = call.arguments.last().and_then(|it| it.lanes).map(|lanes| lanes.scalar.bits);
    let (&[ref result @ .., dividend, divisor], Some(bits @ (16 | 32 | 64))) = (&machine.passed[..], bits)
    else {
        return Err(odd_call());
    };
    let [dividend, divisor] = [dividend, divisor].map(|word| sign_extend(word, bits));
    if divisor == 0 {
        return Err(StopKind::DivisionByZero.because("division by zero"));
    }
    let [quotient, rest] =
        [dividend.wrapping_div(divisor), dividend.wrapping_rem(divisor)].map(|it| low_bits(it as u64, bits));
    Ok(match *result {
        [address] => {
            let size = u64::from(bits / 8);
            machine.memory.store(address, size, quotient)?;
            machine.memory.store(address + size, size, rest)?;
            Flow::Value(0)
        }
        _ if call.result.len() > 1 || bits == 64 => machine.give(&[quotient, rest]),
        _ if machine.memory.is_big_endian => Flow::Value(quotient << bits | rest),
        _ => Flow::Value(rest << bits | quotient),
    })
}

impl Machine {
    fn fail_assertion(&mut self, condition: u64, file: u64, line: u64) -> Go<u64> {
        let condition = self.text(condition)?;
        let file = self.text(file)?;
        let condition = String::from_utf8_lossy(&condition);
        let file = String::from_utf8_lossy(&file);
        Err(StopKind::Abort.because(format!("the assertion '{condition}' at {file}:{line} failed")))
    }
}

/// Gives the numbers that glibc does: each is the sum of those 3 and 31 before it.
pub struct Random(VecDeque<u32>);

impl Random {
    fn seeded(seed: u32) -> Self {
        let next = |&last: &u32| Some((i64::from(last as i32) * 16807).rem_euclid(i32::MAX.into()) as u32);
        let mut random = Self(std::iter::successors(Some(seed.max(1)), next).take(31).collect());
        random.0.rotate_left(3);
        for _ in 0..310 {
            random.next();
        }
        random
    }

    fn next(&mut self) -> u32 {
        let sum = self.0[0].wrapping_add(self.0[28]);
        self.0.pop_front();
        self.0.push_back(sum);
        sum >> 1
    }
}

impl Default for Random {
    fn default() -> Self {
        Self::seeded(1)
    }
}
