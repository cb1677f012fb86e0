//! The rest of `<stdlib.h>`, `assert`, `setjmp`, and LLVM's profile runtime.

use std::collections::VecDeque;

use super::characters::is_space;
use super::{Builtin, Machine};
use crate::interp::machine::{Flow, Outcome};
use crate::interp::number::{Format, sign_extend};
use crate::interp::stop::{Go, StopKind};

const ERANGE: u64 = 34;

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
        "atoi" | "atol" => |m, [text, ..]| m.parse_int([text, 0, 10], m.long_bits(), true),
        "atoll" => |m, [text, ..]| m.parse_int([text, 0, 10], 64, true),
        "strtol" => |m, [text, end, base, ..]| m.parse_int([text, end, base], m.long_bits(), true),
        "strtoul" => |m, [text, end, base, ..]| m.parse_int([text, end, base], m.long_bits(), false),
        "strtoll" => |m, [text, end, base, ..]| m.parse_int([text, end, base], 64, true),
        "strtoull" => |m, [text, end, base, ..]| m.parse_int([text, end, base], 64, false),
        "atof" => |m, [text, ..]| m.parse_float(text, 0, Format::Double),
        "strtod" => |m, [text, end, ..]| m.parse_float(text, end, Format::Double),
        "strtof" => |m, [text, end, ..]| m.parse_float(text, end, Format::Single),
        "rand" | "random" => |m, _| Ok(m.library.random.next().into()),
        "srand" | "srandom" => |m, [seed, ..]| {
            m.library.random = Random::seeded(seed as u32);
            Ok(0)
        },
        "__errno_location" | "__error" | "_errno" => |m, _| m.errno(),
        // There is no environment, and the clock stands still.
        "getenv" | "clock" => |_, _| Ok(0),
        "time" => {
            |m, [result, ..]| if result == 0 { Ok(0) } else { m.memory.store_pointer(result, 0).map(|()| 0) }
        }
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

impl Machine {
    fn fail_assertion(&mut self, condition: u64, file: u64, line: u64) -> Go<u64> {
        let condition = self.text(condition)?;
        let file = self.text(file)?;
        let condition = String::from_utf8_lossy(&condition);
        let file = String::from_utf8_lossy(&file);
        Err(StopKind::Abort.because(format!("the assertion '{condition}' at {file}:{line} failed")))
    }

    fn errno(&mut self) -> Go<u64> {
        self.own_variable("errno", |_, _| Ok(()))
    }

    fn parse_int(&mut self, [start, end, base]: [u64; 3], bits: u32, signed: bool) -> Go<u64> {
        let text = self.text(start)?;
        let (is_negative, rest) = after_sign(&text);
        let (base, digits) = match (base, rest) {
            (0 | 16, [b'0', b'x' | b'X', digit, ..]) if digit.is_ascii_hexdigit() => (16, &rest[2..]),
            (0, [b'0', ..]) => (8, rest),
            (0, _) => (10, rest),
            (2..=36, _) => (base as u32, rest),
            _ => (10, &[][..]),
        };
        let values = digits.iter().map_while(|&digit| char::from(digit).to_digit(base));
        let magnitude = values
            .clone()
            .fold(0i128, |sum, digit| (sum * i128::from(base) + i128::from(digit)).min(1 << 64));
        let count = values.count();
        self.store_end(end, start, if count == 0 { 0 } else { text.len() - digits.len() + count })?;
        let highest = (1i128 << (bits - u32::from(signed))) - 1;
        let limit = highest + i128::from(signed && is_negative);
        if magnitude > limit {
            self.errno().and_then(|errno| self.memory.store(errno, 4, ERANGE))?;
            return Ok(limit as u64);
        }
        Ok(if is_negative { -magnitude } else { magnitude } as u64)
    }

    fn parse_float(&mut self, start: u64, end: u64, format: Format) -> Go<u64> {
        let text = self.text(start)?;
        let (is_negative, rest) = after_sign(&text);
        let candidate =
            rest.iter().take(400).take_while(|byte| byte.is_ascii_alphanumeric() || b".+-".contains(byte));
        let candidate: String = candidate.map(|byte| char::from(byte.to_ascii_lowercase())).collect();
        let read = |length| Some((length, format.parse(&candidate[..length])?[0]));
        let longest =
            (1..=candidate.len()).rev().find_map(read).filter(|_| !candidate.starts_with(['+', '-']));
        let Some((length, magnitude)) = longest else { return self.store_end(end, start, 0).map(|()| 0) };
        self.store_end(end, start, text.len() - rest.len() + length)?;
        Ok(magnitude | u64::from(is_negative) << (format.bits() - 1))
    }

    fn store_end(&mut self, end: u64, start: u64, length: usize) -> Go {
        if end == 0 { Ok(()) } else { self.memory.store_pointer(end, start + length as u64) }
    }
}

/// Whether there is a minus after any space, and what follows the sign.
fn after_sign(text: &[u8]) -> (bool, &[u8]) {
    match &text[text.iter().take_while(|byte| is_space(byte)).count()..] {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        rest => (false, rest),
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
